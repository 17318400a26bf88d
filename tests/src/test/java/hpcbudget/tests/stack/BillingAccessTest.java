package hpcbudget.tests.stack;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.cluster.ParallelCluster;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Problem;
import hpcbudget.tests.lab.CostExplorerStandIn;
import hpcbudget.tests.lab.DeployedStack;
import hpcbudget.tests.lab.SynthesizedStack;
import java.time.Instant;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the doctor and a cycle say of an account that may read only part of its bill, or none. */
class BillingAccessTest {
    private static final String BILL = "The bill can be read";
    private static final String TAGS = "The cost tags are active";

    @AutoClose
    private final DeployedStack stack = new DeployedStack(SynthesizedStack.withoutSlurm());

    @BeforeEach
    void billTheDayBeforeYesterday() {
        configure("tag: BusinessUnit");
        stack.costs.bill(
                DateRange.dayOf(Instant.now()).minusDays(2).toString(), "5", "BusinessUnit", "geo", "Team", "geo");
    }

    @Test
    void untilCostExplorerIsEnabledTheDoctorAndTheCycleNameTheConsoleStepAndTheWait() {
        stack.costs.access(CostExplorerStandIn.Access.NOT_ENABLED);

        Stream.of(stack.run(Instant.now()).problems(), stack.doctor(TAGS), stack.doctor(BILL))
                .forEach(problems -> assertThat(problems).singleElement().satisfies(problem -> {
                    assertThat(problem.failure()).isTrue();
                    assertThat(problem.message()).contains("not enabled", "console", "a day");
                }));
    }

    @Test
    void aBillThatAwsHasNotYetPreparedIsAMatterOfWaiting() {
        stack.costs.refuse(true);

        assertThat(stack.doctor(BILL))
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains("a day");
    }

    @Test
    void aMemberAccountPassesWithAWarningForItsTagsAndOneForItsCategory() {
        configure("category: Team");
        stack.costs.activate("Team");
        stack.costs.access(CostExplorerStandIn.Access.MEMBER_ACCOUNT);

        assertThat(stack.doctor()).noneMatch(Check::failed);
        assertThat(stack.doctor(TAGS))
                .extracting(Problem::message)
                .satisfiesExactly(
                        tags -> assertThat(tags).contains("management account", ParallelCluster.CLUSTER_TAG),
                        category -> assertThat(category).contains("management account", "Team"));
    }

    @Test
    void aMemberAccountThatThePayerShutsOutFails() {
        stack.costs.access(CostExplorerStandIn.Access.SHUT_OUT_BY_THE_PAYER);

        assertThat(stack.doctor()).filteredOn(Check::failed).singleElement().satisfies(check -> {
            assertThat(check.name()).isEqualTo(BILL);
            assertThat(check.problems().get(0).message()).contains("ce:GetCostAndUsage", "linked account access");
        });
    }

    @Test
    void aMemberAccountLearnsOfAnInactiveTagFromTheBill() {
        stack.costs.access(CostExplorerStandIn.Access.MEMBER_ACCOUNT);
        assertThat(stack.doctor(BILL)).isEmpty();

        configure("tag: Team");
        assertThat(stack.doctor(BILL)).extracting(Problem::title).containsExactly("The bill has no cost for any group");
        configure("tag: BusinessUnit, instanceTypes: p5.48xlarge");
        assertThat(stack.doctor(BILL)).extracting(Problem::title).containsExactly("The bill has no cost for any group");
    }

    @Test
    void theDoctorPaysForOnePageHoweverLongTheBill() {
        IntStream.range(0, 9)
                .forEach(group -> stack.costs.bill(
                        DateRange.dayOf(Instant.now()).minusDays(3).toString(), "1", "BusinessUnit", "g" + group));

        assertThat(stack.doctor(BILL)).isEmpty();
        assertThat(stack.newActions()).containsOnlyOnce("ce:GetCostAndUsage");
    }

    @Test
    void aThrottledListOfTagsIsAskedForAgain() {
        stack.costs.throttle(2);

        assertThat(stack.doctor()).noneMatch(Check::failed);
    }

    private void configure(String query) {
        stack.configure(
                "budgets: budgets.csv\ncorePrice: {usdPerWeek: 10}\ncosts: {costExplorer: {" + query + "}}\n",
                "geo,1000\n");
    }
}
