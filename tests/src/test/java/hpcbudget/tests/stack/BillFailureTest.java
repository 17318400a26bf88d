package hpcbudget.tests.stack;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.policy.corelimit.CoreLimit;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.tests.lab.DeployedStack;
import hpcbudget.tests.lab.Mail;
import hpcbudget.tests.lab.SynthesizedStack;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a stack does when Cost Explorer fails, and how seldom it asks when it does not. */
class BillFailureTest {
    @AutoClose
    private final DeployedStack stack = new DeployedStack(SynthesizedStack.withoutSlurm());

    @BeforeEach
    void configure() {
        stack.configure("""
                budgets: budgets.csv
                corePrice: {usdPerWeek: 23.688}
                costs: {costExplorer: {tag: BusinessUnit}}
                mail: {from: hpc@example.org, admin: admin@example.org}
                """, "geo,1000\n");
        stack.costs.bill("2025-03-04", "1500", "BusinessUnit", "geo");
    }

    @Test
    void aBillThatCannotBeReadLoosensNothingAndIsReportedOnce() {
        stack.run("2025-03-10T00:00:00Z");
        stack.newMail();
        stack.costs.refuse(true);

        stack.run("2025-03-17T00:00:00Z");
        GroupStatus group = stack.run("2025-03-17T01:17:00Z").groups().get(0);

        assertThat(group.current()).isFalse();
        assertThat(group.limits()).extracting(limit -> limit.proposal().value()).containsExactly(SlurmValue.of(28));
        assertThat(stack.newMail()).extracting(Mail::subject).containsExactly("Failure: The bill could not be read");
        stack.costs.refuse(false);
        assertThat(stack.run("2025-03-17T02:17:00Z")
                        .groups()
                        .get(0)
                        .under(CoreLimit.class)
                        .orElseThrow()
                        .limit()
                        .count())
                .isEqualTo(42);
    }

    @Test
    void aDayOfHourlyRunsAsksThreeTimes() {
        IntStream.range(0, 24)
                .forEach(hour -> stack.run(Instant.parse("2025-03-10T00:17:00Z").plus(Duration.ofHours(hour))));

        assertThat(stack.newActions()).filteredOn("ce:GetCostAndUsage"::equals).hasSize(3);
    }

    @Test
    void anEventThatArrivesLateCannotTurnTimeBack() {
        stack.run("2025-03-17T00:00:00Z");

        assertThat(stack.run("2025-03-10T00:00:00Z").week()).isEqualTo("2025-03-17");
    }
}
