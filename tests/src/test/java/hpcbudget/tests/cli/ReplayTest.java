package hpcbudget.tests.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.formats.store.Gzip;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.JsonHttp;
import hpcbudget.tests.lab.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplayTest {
    private static final long DAY = 86_400;
    private static final String RATES = """
            budgets: budgets.csv
            corePrice: {usdPerWeek: 23.688}
            costs: {file: none.csv}
            rates:
              unitsPerNodeHour: 32
              nodeTypes:
                - {name: spot, partitions: [spot], cpus: 32, factor: 0.3}
                - {name: std, partitions: [std], cpus: 32}
                - {name: gpu, partitions: [gpu], cpus: 32, gpus: 4, factor: 5}
            """;

    @TempDir
    private Path folder;

    @ParameterizedTest(name = "cores at {0} times the reference")
    @ValueSource(strings = {"0.5", "1", "2"})
    void burstsOfWideJobsStarveUnderACoreLimitAndUseTheirBudgetsUnderPacing(String priceFactor) {
        Random random = new Random(7);
        StringBuilder swf = new StringBuilder("; invented\n");
        for (int burst = 0; burst < 400; burst++) {
            long start = random.nextLong(30 * 7 * DAY);
            for (int job = 0; job < 25; job++) {
                swf.append("1 %d 0 %d %d -1 -1 1 86400 -1 1 1 %d -1 -1 -1 -1 -1\n"
                        .formatted(start + job, 600 + random.nextInt(20_000), 64 << random.nextInt(4), burst % 12));
            }
        }

        JsonNode policies = new CliSandbox(folder)
                .run(
                        "replay - --json --budget-share 0.7 --html out.html --price-factor " + priceFactor,
                        Gzip.pack(swf.toString().getBytes(UTF_8)))
                .json()
                .get("policies");

        assertThat(JsonHttp.named(policies, "none").get("overspend").asDouble()).isBetween(0.40, 0.43);
        assertThat(JsonHttp.named(policies, "core-limit").get("budgetUsed").asDouble())
                .isLessThan(0.8);
        assertThat(JsonHttp.named(policies, "paced").get("budgetUsed").asDouble())
                .isGreaterThan(0.97);
        assertThat(JsonHttp.named(policies, "paced").get("groupsOverBudget").asInt())
                .isZero();
        assertThat(JsonHttp.named(policies, "hard-cap").get("maxWeeksAhead").asDouble())
                .isGreaterThan(
                        JsonHttp.named(policies, "paced").get("maxWeeksAhead").asDouble());
        assertThat(folder.resolve("out.html")).content().contains("core-limit", "hard-cap", "<svg");
    }

    @Test
    void onMachinesThatAreBilledWholeOnlyAReserveKeepsEveryBudget() {
        StringBuilder swf = new StringBuilder();
        for (int day = 0; day < 28; day++) {
            // One group fills machines and then pins them with single cores. The other has more serial work than money.
            swf.append(
                    swfJob(day, day < 14 ? 48 : 1, day < 14 ? DAY : 20 * DAY, 1).repeat(day <= 14 ? 1 : 0));
            swf.append(swfJob(day, 1, 2 * DAY, 2).repeat(120));
        }
        CliSandbox site = new CliSandbox(folder).write("jobs.swf", swf.toString());

        JsonNode policies = site.json("replay jobs.swf --budget-share 0.7 --machine-cores 48")
                .get("policies");

        assertThat(JsonHttp.named(policies, "paced").get("worstOverspend").asDouble())
                .isGreaterThan(0.3);
        assertThat(JsonHttp.named(policies, "reserved").get("worstOverspend").asDouble())
                .isZero();
        assertThat(JsonHttp.named(policies, "reserved").get("budgetUsed").asDouble())
                .isGreaterThan(0.8);
        assertThat(site.run("replay jobs.swf --budget-share 0.7 --policy reserved")
                        .err())
                .contains("--machine-cores");
    }

    @Test
    void withWeightsNoGroupOverspendsOnDearNodesAndWithoutThemThatIsSaid() {
        StringBuilder dump = new StringBuilder("JobID|Account|Partition|Submit|Timelimit|ElapsedRaw|AllocTRES\n");
        for (int day = 0; day < 182; day++) {
            job(dump, "steady", List.of("spot", "std", "gpu").get(day % 3), day, 1, "cpu=64,node=2");
            job(
                    dump,
                    "mover",
                    day < 168 ? "spot" : "gpu",
                    day,
                    day < 168 ? 1 : 7,
                    day < 168 ? "cpu=64,node=2" : "cpu=16,gres/gpu=4,node=1");
            for (int burst = 0; day > 150 && burst < 5; burst++) {
                job(dump, "late", "gpu", day, 2, "cpu=4,gres/gpu=4,node=1");
            }
        }
        CliSandbox site = new CliSandbox(folder)
                .write("hpcbudget.yaml", RATES)
                .write("budgets.csv", "steady,1000\nmover,1000\nlate,1000\n")
                .write("jobs.txt", dump.toString());

        JsonNode weighted = site.json("replay jobs.txt --policy paced").at("/policies/0");
        Shell.Result unweighted = site.run("replay jobs.txt --policy paced --no-weights --json");

        assertThat(weighted.get("worstOverspend").asDouble()).isLessThanOrEqualTo(0.02);
        assertThat(weighted.get("budgetUsed").asDouble()).isGreaterThan(0.9);
        assertThat(weighted.get("unprotected").asBoolean()).isFalse();
        assertThat(unweighted.json().at("/policies/0/worstOverspend").asDouble())
                .isGreaterThan(0.02);
        assertThat(unweighted.err()).contains("not protected");
    }

    @Test
    void fourJobsUnderSixteenWorkersGrowTheClusterToFourMachinesAndLeaveNone() {
        CliSandbox site = new CliSandbox(folder)
                .write("hpcbudget.yaml", "resize: {partitions: cloud, maxWorkers: 16, workersPerMachine: 4}\n")
                .write(
                        "jobs.swf",
                        "1 0 0 3600 6 -1 -1 1 1 -1 1 1 1\n2 1 0 7200 4 -1 -1 1 1 -1 1 1 1\n3 2 0 10800 4 -1 -1 1 1 -1 1 1 1\n4 3 0 14400 5 -1 -1 1 1 -1 1 1 1\n");

        assertThat(JsonHttp.each(site.json("replay jobs.swf --resize").get("steps"))
                        .map(step -> step.get("event").asText() + ": " + step.get("machines") + "/"
                                + step.get("busyWorkers")))
                .containsExactly(
                        "job 1 starts: 2/6",
                        "job 2 starts: 3/10",
                        "job 3 starts: 4/14",
                        "job 1 ends: 4/8",
                        "job 4 starts: 4/13",
                        "job 2 ends: 4/9",
                        "job 3 ends: 4/5",
                        "a machine is powered down: 3/5",
                        "a machine is powered down: 2/5",
                        "job 4 ends: 2/0",
                        "a machine is powered down: 1/0",
                        "a machine is powered down: 0/0");

        // On one machine the jobs of 6 and 5 never fit, and the second job of 4 waits two hours for the first.
        assertThat(site.run("replay jobs.swf --max-workers 4").output())
                .contains(
                        "1 at most",
                        "nine in ten within 2.00 h",
                        "2 jobs wider than the ceiling",
                        "Idle:          0.17 h, which cost $0.09");
    }

    private static void job(StringBuilder dump, String account, String partition, int day, int days, String tres) {
        dump.append("%d|%s|%s|%d|%d-00:00:00|%d|%s\n"
                .formatted(dump.length(), account, partition, 1_700_000_000 + day * DAY, days, days * DAY, tres));
    }

    private static String swfJob(int day, int cores, long seconds, int group) {
        return "1 %d 0 %d %d -1 -1 1 %d -1 1 1 %d\n".formatted(day * DAY, seconds, cores, seconds, group);
    }
}
