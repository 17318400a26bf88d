package hpcbudget.tests.slurm;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.core.common.Money;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.Shell;
import hpcbudget.tests.lab.SlurmLab;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reserves on a real Slurm whose two nodes cost $4.80 an hour each. */
class ReserveOnSlurmTest {
    private static final String NODES = """
            NodeName=n1 Port=@P10@ CPUs=48 RealMemory=96000
            NodeName=n2 Port=@P11@ CPUs=48 RealMemory=96000
            PartitionName=std Nodes=n1,n2 Default=YES DefaultTime=10 DefMemPerCPU=100
            """;

    private static SlurmLab slurm;

    @TempDir
    private Path folder;

    @BeforeAll
    static void startSlurm() {
        slurm = new SlurmLab(NODES, "AccountingStorageEnforce=associations,limits,qos,safe");
        slurm.addAccounts("geo,bio,chem");
    }

    @AfterEach
    void endJobs() {
        slurm.cancelAll();
        slurm.forgetHpcbudget();
    }

    @AfterAll
    static void stopSlurm() {
        slurm.close();
    }

    @Test
    void withMoneyForTenMachineHoursOneCoreForTwelveHoursWaitsAndForFiveStarts() {
        CliSandbox site = site("geo", 10);
        site.run("run").output();

        String tooLong = slurm.submit("-A geo -n 1 -t 12:00:00");
        slurm.awaitPending(tooLong, "AssocGrpNodeMinutes");
        slurm.awaitRunning(slurm.submit("-A geo -n 1 -t 5:00:00"));
        slurm.awaitPending(slurm.submit("-A geo -n 48 -t 10"), "AssocGrpNodeLimit");

        JsonNode geo = site.json("run").at("/groups/0");
        assertThat(geo.at("/paced/reserved").asDouble()).isBetween(24.0, 24.81);
        assertThat(slurm.job(tooLong, "%T")).isEqualTo("PENDING");
    }

    @Test
    void aJobThatWaitsForTheReserveIsToldATimeLimitThatStartsNow() {
        slurm.addAccounts("astro");
        CliSandbox site = site("astro", 10);
        site.run("run").output();
        String job = slurm.submit("-A astro -n 1 -t 12:00:00");
        slurm.awaitPending(job, "AssocGrpNodeMinutes");
        site.run("run").output();

        String explained = site.run("explain " + job).output();

        assertThat(explained).contains("too little left for the worst case", "hpcbudget boost astro");
        Matcher advice = Pattern.compile("now with a time limit of at most ([5-9]:\\d\\d:00)")
                .matcher(explained);
        assertThat(advice.find()).as(explained).isTrue();
        assertThat(slurm.run("squeue -h -j " + job + " -O admin_comment:")).contains(advice.group());
        slurm.run("scontrol update job=" + job + " TimeLimit=" + advice.group(1));
        slurm.awaitRunning(job);
    }

    @Test
    void jobsThatShareAMachineGetACapAndALongestTimeInPlaceOfMinutes() {
        CliSandbox site = site("bio", 400);
        site.run("run").output();
        List<String> jobs = Stream.generate(() -> slurm.submit("-A bio -n 1 -t 3-00:00:00"))
                .limit(6)
                .toList();
        slurm.awaitPending(jobs.get(5), "AssocGrpNodeMinutes");
        slurm.eventually("sacct -XnP -A bio -s RUNNING -o nodelist | grep -c n1", "4");

        assertThat(site.json("run").at("/groups/0/admits/maxWallMinutes").asLong())
                .isBetween(4320L, 4321L);

        assertThat(slurm.accountField("bio", "grptres,grptresmins,maxwall"))
                .matches("node=1\\|cpu=\\d+\\|3-00:0[01]:00");
        slurm.awaitRunning(jobs.get(5));
        slurm.awaitPending(slurm.submit("-A bio -n 1 -t 4-00:00:00"), "AssocMaxWallDurationPerJobLimit");
        assertThat(slurm.job(slurm.submit("-A bio -n 1"), "%l")).isEqualTo("10:00");

        slurm.run(slurm.folder().resolve("hpcbudget/head-node") + " restore");
        assertThat(slurm.accountField("bio", "grptres,grptresmins,maxwall")).isEqualTo("||");
    }

    @Test
    void theDoctorNamesEachWayPastTheReserveInDollars() {
        CliSandbox site = site("chem", 10);
        assertThat(site.run("doctor").out())
                .contains("at most $9.60 past its reserve")
                .doesNotContain("At worst");

        slurm.run(
                "sacctmgr -i add qos wide GrpTRESMins=node=9999999 && sacctmgr -i modify account chem set qos+=wide && scontrol update partition=std OverTimeLimit=30");
        String report = site.run("doctor").out().replaceAll("\\s+", " ");
        slurm.run("sacctmgr -i delete qos wide && scontrol update partition=std OverTimeLimit=0");

        assertThat(report)
                .contains(
                        "QOS wide overrides account limits",
                        "busy, for $9.60 an hour",
                        "Jobs can run past their time limits",
                        "can reach, for $4.80.");
    }

    @Test
    void underACeilingSlurmIgnoresTheCapOnNodesSoTheReserveKeepsToMinutesAndSaysWhatThatRisks() {
        slurm.addAccounts("phys");
        CliSandbox site = site("phys", 400);
        site.write(
                "hpcbudget.yaml",
                Shell.read(folder.resolve("hpcbudget.yaml")) + "resize: {partitions: [std], maxWorkers: 96}\n");
        try {
            site.run("run").output();
            List<String> jobs = Stream.generate(() -> slurm.submit("-A phys -n 1 -t 3-00:00:00"))
                    .limit(6)
                    .toList();
            slurm.awaitPending(jobs.get(5), "AssocGrpNodeMinutes");
            slurm.eventually("sacct -XnP -A phys -s RUNNING -o nodelist | grep -c n1", "4");

            site.run("run").output();

            assertThat(slurm.accountField("phys", "grptresmins,maxwall")).matches("cpu=\\d+,node=\\d+\\|");
            assertThat(site.run("doctor").out().replaceAll("\\s+", " "))
                    .contains("The ceiling takes the place of each group's cap on nodes", "up, for $9.60 an hour")
                    .doesNotContain("overrides account limits", "GrpTRES=node=-1");

            slurm.cancelAll();
            slurm.run("sacctmgr -i modify account phys set GrpTRES=node=1");
            slurm.awaitRunning(slurm.submit("-A phys -N 2 -t 10"));
        } finally {
            slurm.cancelAll();
            slurm.restoreAndForget();
        }
    }

    /** A period of a week, whose budget buys that many hours of a machine. */
    private CliSandbox site(String group, int machineHours) {
        LocalDate today = LocalDate.now(UTC);
        return new CliSandbox(folder, slurm.environment())
                .write(
                        "budgets.csv",
                        "group,weeklyBudget\n" + group + ","
                                + Money.of("4.80").times(machineHours).toTheCent() + "\n")
                .write("costs.csv", "date,group,cost\n")
                .write("machines.csv", "instance,node,cpus,usdPerHour,start,end\n")
                .write(
                        "hpcbudget.yaml",
                        """
                mode: enforce
                budgets: budgets.csv
                policy: paced
                corePrice: {usdPerWeek: 16.8}
                costs: {file: costs.csv}
                cluster: {transport: local}
                machines: {file: machines.csv, bootMinutes: 4, idleMinutes: 10}
                rates: {unitsPerNodeHour: 48, nodeTypes: [{name: std, partitions: std, cpus: 48, usdPerHour: 4.80}]}
                """ + "paced: {start: " + today + ", end: " + today.plusDays(6) + ", reserve: true}\n");
    }
}
