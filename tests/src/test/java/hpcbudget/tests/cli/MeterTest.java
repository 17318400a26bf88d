package hpcbudget.tests.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.Shell;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One machine at $4.80 an hour is up from 10:00 to 12:14. geo has a quarter of it for two hours, and bio the rest for one. */
class MeterTest {
    private static final String THAT_DAY = " --at 2025-03-03T13:00:00Z";
    private static final String SETTLED = " --at 2025-03-07T00:00:00Z";
    private static final String MACHINES = "instance,node,queue,group,cpus,gpus,usdPerHour,start,end\n";
    private static final String SHARED = "i-1,n1,std,,48,,4.80,2025-03-03T10:00:00,2025-03-03T12:14:00\n";
    private static final String JOBS = """
            JobIDRaw|Account|User|Partition|State|Submit|Start|End|ElapsedRaw|AllocTRES|NodeList
            1|geo|ana|std|COMPLETED|2025-03-03T10:00:00|2025-03-03T10:04:00|2025-03-03T12:04:00|7200|cpu=12,node=1|n1
            2|bio|ben|std|COMPLETED|2025-03-03T10:00:00|2025-03-03T10:04:00|2025-03-03T11:04:00|3600|cpu=36,node=1|n1
            """;
    private static final String ON_ANOTHER_NODE =
            "3|bio|bea|std|COMPLETED|2025-03-03T10:00:00|2025-03-03T10:00:00|2025-03-03T11:00:00|3600|cpu=20,gres/gpu=1,node=1|n2\n";
    private static final String CONFIGURATION = """
            budgets: budgets.csv
            policy: paced
            paced: {start: 2025-03-03, end: 2025-03-30}
            corePrice: {usdPerWeek: 16.80}
            costs: {file: costs.csv, split: jobs}
            usage: {file: jobs.txt}
            """;
    private static final String METER = "machines: {file: machines.csv, bootMinutes: 4, idleMinutes: 10}\n";

    @TempDir
    private Path folder;

    private CliSandbox site;

    @BeforeEach
    void writeSite() {
        site = new CliSandbox(folder)
                .write("hpcbudget.yaml", CONFIGURATION + METER)
                .write("budgets.csv", "group,weeklyBudget\ngeo,250\nbio,250\n")
                .write("machines.csv", MACHINES + SHARED)
                .write("jobs.txt", JOBS);
        bill("");
    }

    @Test
    void aJobsCostIsKnownBeforeTheBillWhichThenSettlesIt() {
        assertThat(spent(THAT_DAY)).containsExactly(6.88, 3.84);
        assertThat(site.run("cost 1" + THAT_DAY).output())
                .contains("i-1", "Job 1 of ana in geo: $6.88 (metered). The bill has not settled it yet.");

        bill("2025-03-03,,8.04\n");

        assertThat(spent(SETTLED)).containsExactly(5.16, 2.88);
        assertThat(site.run("cost 1" + SETTLED).output()).contains("$5.16 (settled).");
        assertThat(site.run("usage --by user --csv" + SETTLED).output()).contains("ben,bio,1,36,36,2.88,settled");
    }

    @Test
    void untilADaySettlesTheLargerOfBillAndMeterCounts() {
        bill("2025-03-03,geo,9\n2025-03-03,bio,1\n");

        assertThat(spent(THAT_DAY)).containsExactly(9.0, 3.84);
        assertThat(spent(SETTLED)).containsExactly(9.0, 1.0);
    }

    @Test
    void withIdleTimeKeptApartAJobPaysItsShareAndTheRestIsIdle() {
        site.write("hpcbudget.yaml", CONFIGURATION.replace("split: jobs", "split: jobs, idle: separate") + METER);
        bill("2025-03-03,,10.72\n");

        assertThat(spent(SETTLED)).containsExactly(2.40, 3.60);
        assertThat(site.run("chargeback --month 2025-03" + SETTLED).output()).contains("4.72");
    }

    @Test
    void aTaggedMachineIsAllItsGroupsWhoeverRanOnIt() {
        site.write(
                "machines.csv", MACHINES + SHARED.replace("std,,", "std,Geo,").replace("12:14", "13:00"));

        assertThat(spent(THAT_DAY)).containsExactly(14.40, 0.0);
    }

    @Test
    void aJobOnAnUnknownMachineGoesByServiceUnitsAndSaysSo() {
        site.write("jobs.txt", JOBS + ON_ANOTHER_NODE);

        assertThat(site.run("run" + THAT_DAY).err()).contains("Some jobs are unmetered", "25%");
        assertThat(spent(THAT_DAY)).containsExactly(6.88, 5.84);
        assertThat(site.run("cost 3" + THAT_DAY).output()).contains("(not metered)", "$2.00 (estimated)");

        bill("2025-03-03,,10.72\n");

        assertThat(spent(SETTLED)).containsExactly(5.16, 5.56);
        assertThat(site.run("cost 3" + SETTLED).output()).contains("$2.68 (settled, split by service units)");
    }

    @Test
    void aMachineThatIsRecordedLateMetersAnEarlierDay() {
        site.write("jobs.txt", JOBS + ON_ANOTHER_NODE)
                .run("run --at 2025-03-05T00:00:00Z")
                .output();

        site.write("machines.csv", MACHINES + "i-2,n2,std,,96,1,30,2025-03-03T10:00:00,2025-03-03T11:00:00\n");

        assertThat(spent(" --at 2025-03-05T01:00:00Z")).containsExactly(6.88, 33.84);
    }

    @Test
    void aMeterFarFromTheBillIsReportedWithItsLikelyCause() {
        site.write("machines.csv", MACHINES + SHARED.replace("2025-03-03T12:14:00", ""));
        bill("2025-03-03,,10.72\n");
        assertThat(site.run("run" + SETTLED).err())
                .contains("the meter has $182.40 and the bill has $10.72", "ended without their end being recorded");

        site.write("machines.csv", MACHINES + SHARED);
        assertThat(site.run("run" + SETTLED).err()).doesNotContain("meter");

        bill("2025-03-03,,50\n");
        assertThat(site.run("run" + SETTLED).err()).contains("more than compute nodes");
    }

    @Test
    void withNoMeterAndNoRatesGpusAreNotSharedByCpuCountInSilence() {
        site.write("hpcbudget.yaml", CONFIGURATION);
        assertThat(site.run("run" + THAT_DAY).err()).doesNotContain("GPU");

        site.write("jobs.txt", JOBS + ON_ANOTHER_NODE);
        assertThat(site.run("run" + THAT_DAY).err()).contains("GPU machines are shared out by CPU count");
    }

    @Test
    void aMachineThatCannotBeIsRefusedWithItsLine() {
        Map.of(
                        SHARED.replace("03T12", "02T12"),
                        "line 2: the machine ends at",
                        SHARED.replace("4.80", "-1"),
                        "line 2: -$1.00 is not a machine's price",
                        SHARED.replace(",48,", ",0,"),
                        "line 2: the machine has no CPUs",
                        SHARED.replace("n1", ""),
                        "line 2: the node is missing",
                        SHARED + SHARED.replace("4.80", "5"),
                        "line 3: line 2 has \"i-1\" running at the same time")
                .forEach((rows, error) -> {
                    Shell.Result refusal =
                            site.write("machines.csv", MACHINES + rows).run("run" + THAT_DAY);
                    assertThat(refusal.status()).isEqualTo(2);
                    assertThat(refusal.err()).contains("machines.csv " + error);
                });
    }

    private void bill(String lines) {
        site.write("costs.csv", "date,group,cost\n" + lines);
    }

    private List<Double> spent(String at) {
        return site.json("run" + at).get("groups").findValues("paced").stream()
                .map(paced -> paced.get("spent").asDouble())
                .toList();
    }

    @Test
    void wasteIsShownByGroupAndQueueWithTheChangeThatSavesMost() {
        site.run("run" + THAT_DAY).output();

        assertThat(site.run("waste --csv" + THAT_DAY).output())
                .contains("geo,std,6.88,0.08,0.80,3.60,0.00,4.48", "bio,std,3.84,0.24,0.00,0.00,0.00,0.24");
        assertThat(site.run("waste" + THAT_DAY).output())
                .contains(
                        "$4.72 of $10.72 metered was wasted",
                        "In std, an instance type of a quarter of the size would have saved up to $3.60.");
        assertThat(site.run("waste bio" + THAT_DAY).output()).doesNotContain("geo", "saved");
        assertThat(site.run("report --out report.html" + THAT_DAY).status()).isZero();
        assertThat(Shell.read(folder.resolve("report.html")))
                .contains("$0.00 settled and $10.72 metered", "$4.72 of $10.72 metered");
    }

    @Test
    void theAdviceFollowsWhereTheMoneyWent() {
        String header = JOBS.lines().findFirst().orElseThrow() + "\n";
        site.write(
                "jobs.txt",
                header
                        + "1|geo|ana|std|COMPLETED|2025-03-03T10:00:00|2025-03-03T10:04:00|2025-03-03T12:04:00|7200|cpu=48,node=1|n1\n");
        assertThat(advice()).isEqualTo("shorter-idle-time 0.4");

        site.write("machines.csv", MACHINES + SHARED.replace("12:14", "13:14"));
        assertThat(advice()).isEqualTo("fewer-static-nodes 4.8");

        // Five jobs, each too wide for a quarter of a machine, keep one each for ten days.
        site.write("machines.csv", MACHINES + each("i-1N,mN,std,,48,,4.80,2025-03-03T10:00:00,2025-03-13T10:00:00\n"))
                .write(
                        "jobs.txt",
                        header
                                + each(
                                        "1N|geo|ana|std|COMPLETED|2025-03-03T10:00:00|2025-03-03T10:00:00|2025-03-13T10:00:00|864000|cpu=13,node=1|mN\n"));
        assertThat(advice()).isEqualTo("shorter-time-limits 3024.0");
    }

    @Test
    void aQuoteSaysWhatTheJobCostsWithAMachineToItself() {
        site.run("run" + THAT_DAY).output();

        assertThat(site.run("quote --partition std --cpus 1 --time 10:00:00" + THAT_DAY)
                        .output())
                .contains("about $1.00 (estimated)", "With no other job there, the cost would be $49.12");
    }

    @Test
    void theExportOfJobsFollowsTheBill() throws IOException {
        site.run("run" + THAT_DAY).output();
        assertThat(exported()).contains(",usd,usd_basis\n", ",6.88,metered\n");

        bill("2025-03-03,,8.04\n");
        site.run("run" + SETTLED).output();
        assertThat(exported()).contains(",5.16,settled\n");

        bill("2025-03-03,,16.08\n");
        site.run("run --at 2025-03-20T00:00:00Z").output();
        assertThat(exported()).contains(",10.32,settled\n");
    }

    private String exported() throws IOException {
        try (Stream<Path> files = Files.find(folder, 5, (file, attributes) -> file.endsWith("jobs.csv.gz"));
                InputStream csv = new GZIPInputStream(
                        Files.newInputStream(files.findFirst().orElseThrow()))) {
            return new String(csv.readAllBytes(), UTF_8);
        }
    }

    private static String each(String row) {
        return Stream.of("1", "2", "3", "4", "5")
                .map(number -> row.replace("N,", number + ",")
                        .replace("N|", number + "|")
                        .replace("N\n", number + "\n"))
                .collect(joining());
    }

    private String advice() {
        site.run("run --at 2025-03-14");
        JsonNode advice = site.json("waste --at 2025-03-14").get("advice");
        return advice.get("change").asText() + " "
                + Math.round(advice.get("saves").asDouble() * 100) / 100.0;
    }

    @Test
    void theWeeklyLetterSaysWhatIsSettledAndWhatIsMetered() {
        site.write(
                        "hpcbudget.yaml",
                        CONFIGURATION + METER
                                + "mail: {from: hpc@example.org, admin: admin@example.org, ownersWhileObserving: true}\n")
                .write("budgets.csv", "group,weeklyBudget,owner\ngeo,250,geo@example.org\nbio,250,\n");
        site.run("run" + THAT_DAY).output();

        assertThat(site.mail()).anyMatch(letter -> letter.text().contains("$0.00 settled and $6.88 metered"));
    }

    @Test
    void twoClustersWithNodesOfOneNameEachPayForTheirOwn() {
        String clusters = "clusters: [{name: cpu, usage: {file: jobs.txt}}, {name: gpu, usage: {file: gpu.txt}}]";
        site.write("hpcbudget.yaml", CONFIGURATION.replace("usage: {file: jobs.txt}", clusters) + METER)
                .write("gpu.txt", JOBS.lines().findFirst().orElseThrow() + "\n" + ON_ANOTHER_NODE.replace("n2", "n1"))
                .write(
                        "machines.csv",
                        "cluster," + MACHINES + "cpu," + SHARED
                                + "gpu,i-2,n1,std,,96,1,30,2025-03-03T10:00:00,2025-03-03T11:00:00\n");

        assertThat(spent(THAT_DAY)).containsExactly(6.88, 33.84);
        assertThat(site.run("cost 3" + THAT_DAY).output()).contains("$30.00 (metered)");
    }
}
