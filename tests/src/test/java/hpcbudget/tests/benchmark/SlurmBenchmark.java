package hpcbudget.tests.benchmark;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.core.cluster.ClusterId;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Plan;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmSetting;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.slurm.HeadNode;
import hpcbudget.slurm.LocalTransport;
import hpcbudget.tests.lab.DeployedStack;
import hpcbudget.tests.lab.JsonHttp;
import hpcbudget.tests.lab.PackagedFunction;
import hpcbudget.tests.lab.SesSending;
import hpcbudget.tests.lab.Shell;
import hpcbudget.tests.lab.SlurmLab;
import hpcbudget.tests.lab.SynthesizedStack;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A thousand groups on a real Slurm, against a loop of commands. Each loop is timed for fifty groups, and scaled. */
class SlurmBenchmark {
    private static final int GROUPS = 1000;
    private static final int TIMED = 50;

    /** What SES usually grants an account that leaves its sandbox, and an assumed time for its answer. */
    private static final int LETTERS_A_SECOND = 14;

    private static final Duration SES_LATENCY = Duration.ofMillis(150);
    private static final LocalDate MONDAY = LocalDate.of(2025, 3, 10);
    private static final String CONFIGURATION = """
            mode: enforce
            budgets: budgets.csv
            corePrice: {instanceType: r5.large}
            costs: {costExplorer: {tag: BusinessUnit}}
            cluster: {transport: ssm}
            mail: {from: hpc@example.org, admin: admin@example.org}
            """;

    private static SlurmLab slurm;
    private static SynthesizedStack synthesized;

    @BeforeAll
    static void startSlurm() {
        slurm = new SlurmLab();
        IntStream.range(0, GROUPS / 100)
                .forEach(batch -> slurm.addAccounts(IntStream.range(batch * 100, batch * 100 + 100)
                        .mapToObj(group -> "g" + group)
                        .collect(joining(","))));
        synthesized = new SynthesizedStack("benchmark", slurm.folder());
    }

    @AfterAll
    static void stopSlurm() {
        slurm.close();
    }

    @Test
    void theFirstApply() {
        slurm.forgetHpcbudget();
        double loop = loop(
                Map.of(),
                "sacctmgr -i modify account where name=g$group cluster=lab set GrpTRES=cpu=$((9000 + group))");
        HeadNode headNode = new HeadNode(new LocalTransport(slurm.environment()));
        List<SlurmSetting> limits = IntStream.range(0, GROUPS)
                .mapToObj(group -> new SlurmSetting(
                        new SlurmTarget(SlurmField.ACCOUNT_CPUS, "g" + group), SlurmValue.of(5000 + group % 300)))
                .toList();
        Plan plan = new Plan(
                new ClusterId("lab"),
                1,
                Instant.now().plusSeconds(300),
                limits.stream()
                        .map(limit -> new SlurmSetting(limit.target(), SlurmValue.UNSET))
                        .toList(),
                limits,
                List.of(),
                List.of());

        List<ClusterSnapshot> after = new ArrayList<>();
        double seconds = Figures.seconds(() -> after.add(headNode.apply(plan).after()));

        assertThat(limits)
                .allMatch(limit -> after.get(0).valueOf(limit.target()).equals(Optional.of(limit.value())));
        Figures.report("First apply, 300 distinct limits, read back: %.1f s; loop: %.0f s; %.0f times faster"
                .formatted(seconds, loop, loop / seconds));
    }

    @Test
    void mondaysRunWithALetterForEachGroup() {
        try (DeployedStack stack = site(GROUPS, true)) {
            SesSending ses = stack.ses.sendAt(LETTERS_A_SECOND, SES_LATENCY);

            double seconds = Figures.seconds(() -> runMonday(stack));

            int letters = ses.recipients().size();
            assertThat(ses.recipients()).doesNotHaveDuplicates().hasSizeGreaterThanOrEqualTo(GROUPS);
            Figures.report(
                    "Monday's run from a cold start, %d letters: %.1f s, which is %.2f times what SES's rate allows. Sending took %.1f s, or %.2f times; %d refused, at most %d in flight"
                            .formatted(
                                    letters,
                                    seconds,
                                    seconds * LETTERS_A_SECOND / letters,
                                    ses.seconds(),
                                    ses.seconds() * LETTERS_A_SECOND / letters,
                                    ses.throttled(),
                                    ses.mostAtOnce()));
        }
    }

    @Test
    void aColdWeeklyRun() {
        try (DeployedStack stack = site(GROUPS, false)) {
            stack.ses.sendAt(LETTERS_A_SECOND, SES_LATENCY);
            List<JsonNode> replies = new ArrayList<>();
            double seconds = Figures.seconds(() -> replies.add(runMonday(stack)));
            long pages = stack.newActions().stream()
                    .filter("ce:GetCostAndUsage"::equals)
                    .count();
            assertThat(JsonHttp.each(replies.get(0).get("changes"))
                            .map(change -> change.get("outcome").asText()))
                    .hasSize(GROUPS / 10)
                    .containsOnly("MADE");

            double loop = loop(stack.endpoint(), """
                    aws --endpoint-url "$AWS_ENDPOINT_URL" ce get-cost-and-usage --time-period Start=2025-03-03,End=2025-03-10 --granularity DAILY --metrics AmortizedCost \
                      --group-by Type=TAG,Key=BusinessUnit --filter '{"Tags": {"Key": "BusinessUnit", "Values": ["g'$group'"]}}'
                    sacctmgr -i modify account where name=g$group cluster=lab set GrpTRES=cpu=$((9000 + group))
                    """);
            Figures.report(
                    "Cold weekly run, letters: %d, Cost Explorer pages: %d: %.1f s; loop: %.0f s; %.0f times faster"
                            .formatted(replies.get(0).get("mailsSent").asInt(), pages, seconds, loop, loop / seconds));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {GROUPS / 10, GROUPS})
    void aCycleInWhichNothingChanged(int groups) {
        try (DeployedStack stack = site(groups, false)) {
            List<CycleStatus> status = new ArrayList<>();
            double seconds = Figures.seconds(() -> status.add(stack.run("2025-03-09T23:17:00Z")));

            Map<String, Long> requests =
                    stack.newActions().stream().collect(groupingBy(action -> action, TreeMap::new, counting()));
            long polls = requests.remove("ssm:GetCommandInvocation");
            Figures.report(
                    "Nothing changed, %d groups: %.1f s, %d Slurm writes, %d letters, %d polls of SSM, %d other requests %s"
                            .formatted(
                                    groups,
                                    seconds,
                                    status.get(0).changes().size(),
                                    stack.newMail().size(),
                                    polls,
                                    requests.values().stream()
                                            .mapToLong(count -> count)
                                            .sum(),
                                    requests));
        }
    }

    private static JsonNode runMonday(DeployedStack stack) {
        try (PackagedFunction function = stack.packagedFunction()) {
            return function.invoke("{\"source\": \"aws.events\", \"time\": \"" + DateRange.startOf(MONDAY) + "\"}")
                    .get("status");
        }
    }

    /** On the Sunday night of a week in which a tenth of the groups overspent. */
    private static DeployedStack site(int groups, boolean owners) {
        slurm.forgetHpcbudget();
        DeployedStack stack = new DeployedStack(synthesized);
        stack.costs.pageSize(MonthlyCost.LINES_ON_A_PAGE);
        stack.configure(
                CONFIGURATION,
                IntStream.range(0, groups)
                        .mapToObj(group -> "g" + group + "," + (1000 + 24 * (group % 300)) + ","
                                + (owners ? "owner" + group + "@example.org" : ""))
                        .collect(joining("\n", "group,weeklyBudget,owner\n", "\n")));
        for (LocalDate day : new DateRange(MONDAY.minusWeeks(7), MONDAY.minusDays(1)).days()) {
            IntStream.range(0, groups)
                    .forEach(group -> stack.costs.bill(
                            day.toString(),
                            day.equals(MONDAY.minusDays(5)) && group % 10 == 0 ? "9000" : "100.25",
                            "BusinessUnit",
                            "g" + group));
        }
        assertThat(stack.run("2025-03-09T22:17:00Z").problems()).isEmpty();
        stack.newActions();
        stack.newMail();
        return stack;
    }

    private static double loop(Map<String, String> aws, String commands) {
        Map<String, String> environment = new HashMap<>(aws);
        environment.putAll(slurm.environment());
        return Figures.seconds(() -> Shell.run(
                                slurm.folder(),
                                environment,
                                "",
                                List.of("bash", "-ec", "for group in $(seq " + TIMED + "); do\n" + commands + "\ndone"))
                        .output())
                * GROUPS
                / TIMED;
    }
}
