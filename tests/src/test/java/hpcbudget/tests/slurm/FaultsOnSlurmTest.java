package hpcbudget.tests.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.tests.lab.DeployedStack;
import hpcbudget.tests.lab.Mail;
import hpcbudget.tests.lab.PackagedFunction;
import hpcbudget.tests.lab.RunCommandStandIn;
import hpcbudget.tests.lab.Shell;
import hpcbudget.tests.lab.SlurmLab;
import hpcbudget.tests.lab.SynthesizedStack;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Faults in the real components. The next cycle mends each, and the administrator hears of it once. */
class FaultsOnSlurmTest {
    private static final String CONFIGURATION = """
            mode: enforce
            budgets: budgets.csv
            corePrice: {usdPerWeek: 10}
            costs: {costExplorer: {tag: BusinessUnit}}
            cluster: {transport: ssm}
            mail: {from: hpc@example.org, admin: admin@example.org}
            """;

    private static SlurmLab slurm;
    private static SynthesizedStack synthesized;
    private DeployedStack stack;

    @BeforeAll
    static void startSlurm() {
        slurm = new SlurmLab();
        slurm.addAccounts("geo");
        synthesized = new SynthesizedStack("faults", slurm.folder());
    }

    @AfterAll
    static void stopSlurm() {
        slurm.close();
    }

    @BeforeEach
    void deploy() {
        slurm.forgetHpcbudget();
        slurm.run("sacctmgr -i modify account where name=geo set GrpTRES=cpu=500");
        stack = new DeployedStack(synthesized);
        stack.costs.bill("2025-03-04", "50", "BusinessUnit", "geo");
        budget(100);
    }

    @AfterEach
    void destroy() {
        stack.close();
    }

    @Test
    void theFunctionIsKilledDuringAnApply() {
        try (PackagedFunction function = stack.packagedFunction()) {
            function.send(DeployedStack.eventFile("weekly.json"));
            await().atMost(Duration.ofMinutes(2))
                    .pollInterval(Duration.ofMillis(10))
                    .until(() -> !stack.runCommand.applies().isEmpty());
        }
        stack.runCommand.awaitEveryCommand();
        assertThat(slurm.limits("geo"))
                .as("the plan arrived, and nobody read it back")
                .isEqualTo("cpu=10");
        assertThat(stack.newMail()).isEmpty();

        stack.letTimePass(Duration.ofMinutes(16));
        CycleStatus next = stack.run("2025-03-10T00:17:00Z");
        stack.run("2025-03-10T01:17:00Z");

        assertThat(next.groups().get(0).state()).isEqualTo(LimitStatus.State.ENFORCED);
        List<Mail> mail = stack.newMail();
        assertThat(mail)
                .filteredOn(letter -> letter.to().equals("geo@example.org"))
                .hasSize(1);
        assertThat(troubles(mail)).containsExactly("Warning: A cycle was cut short");

        stack.configure(CONFIGURATION.replace("enforce", "observe"), "geo,100\n");
        stack.run("2025-03-10T02:17:00Z");
        assertThat(slurm.limits("geo")).as("the original was not lost").isEqualTo("cpu=500");
    }

    @Test
    @Tag("slow")
    void slurmdbdIsFrozen() {
        stack.run("2025-03-10T00:00:00Z");
        budget(200);
        slurm.run("kill -STOP $(cat ../run/slurmdbd.pid)");
        try {
            assertThat(stack.run("2025-03-10T01:17:00Z").failed()).isTrue();
            assertThat(stack.run("2025-03-10T02:17:00Z").failed()).isTrue();
        } finally {
            slurm.run("kill -CONT $(cat ../run/slurmdbd.pid)");
        }
        assertThat(slurm.limits("geo")).isEqualTo("cpu=10");

        assertThat(stack.run("2025-03-10T03:17:00Z").problems()).isEmpty();

        assertThat(slurm.limits("geo")).isEqualTo("cpu=20");
        assertThat(troubles(stack.newMail())).containsExactly("Failure: The cluster could not be read");
    }

    @Test
    void anOldPlanArrivesAfterANewOne() {
        budget(900);
        stack.runCommand.delayTheNextApply();
        stack.run("2025-03-10T00:00:00Z");
        assertThat(slurm.limits("geo")).isEqualTo("cpu=500");
        budget(100);
        stack.run("2025-03-10T01:17:00Z");

        Shell.Result late = RunCommandStandIn.execute(stack.runCommand.applies().get(0));

        assertThat(late.err()).contains("plan 1 is stale");
        assertThat(slurm.limits("geo")).isEqualTo("cpu=10");
        assertThat(stack.run("2025-03-10T02:17:00Z").changes()).isEmpty();
        assertThat(troubles(stack.newMail())).containsExactly("Failure: Limits could not be applied");
    }

    private void budget(int dollars) {
        stack.configure(CONFIGURATION, "group,weeklyBudget,owner\ngeo," + dollars + ",geo@example.org\n");
    }

    private static List<String> troubles(List<Mail> mail) {
        return mail.stream()
                .filter(letter -> letter.to().equals("admin@example.org"))
                .map(Mail::subject)
                .filter(subject -> !subject.startsWith("HPC budgets, week of"))
                .toList();
    }
}
