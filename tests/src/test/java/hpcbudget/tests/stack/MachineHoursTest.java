package hpcbudget.tests.stack;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.ParallelCluster;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Problem;
import hpcbudget.core.metering.bill.CostRules;
import hpcbudget.tests.lab.DeployedStack;
import hpcbudget.tests.lab.SynthesizedStack;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The hours that {@code idle: separate} needs, from a bill that mixes them with gigabytes. */
class MachineHoursTest {
    private static final LocalDate DAY = LocalDate.parse("2025-03-04");
    private static final String MONDAY = "2025-03-10T00:00:00Z";

    @AutoClose
    private final DeployedStack stack = new DeployedStack(SynthesizedStack.withoutSlurm());

    @BeforeEach
    void activateTags() {
        stack.costs.activate(ParallelCluster.QUEUE_TAG, ParallelCluster.RESOURCE_TAG, ParallelCluster.NODE_TYPE_TAG);
    }

    @Test
    void onlyRunningHoursCountAndEachOfThemOnce() {
        configure("separate");
        billQueue("80", "QUANTITY", "4");
        billQueue("0", "QUANTITY", "2", "RECORD_TYPE", "SavingsPlanCoveredUsage");
        billQueue("0", "QUANTITY", "2", "RECORD_TYPE", "SavingsPlanNegation");
        billDisks();
        stack.costs.bill(DAY.toString(), "7", "QUANTITY", "3");
        stack.costs.bill(
                DAY.toString(),
                "1",
                "USAGE_TYPE_GROUP",
                "EC2: Data Transfer - Inter AZ",
                "QUANTITY",
                "50",
                "UNIT",
                "GB");

        assertThat(stack.run(MONDAY).problems())
                .extracting(Problem::key)
                .noneMatch(key -> key.startsWith("bill/no-hours"));
        assertThat(lines()).containsExactly("std $85.00 6 h", "r5.large $8.00 3 h");
    }

    @Test
    void hoursCostNoQueryUntilIdleTimeIsSeparatedAndAreThenReadForEarlierDaysToo() {
        configure("spread");
        billQueue("80", "QUANTITY", "4");
        billDisks();
        stack.run(MONDAY);
        assertThat(stack.newActions()).filteredOn("ce:GetCostAndUsage"::equals).hasSize(2);

        configure("separate");
        stack.run("2025-03-10T01:17:00Z");

        assertThat(lines()).containsExactly("std $85.00 4 h");
    }

    @Test
    void aQueueWithCostAndNoHoursIsPointedOut() {
        configure("separate");
        billDisks();

        assertThat(stack.run(MONDAY).problems())
                .anySatisfy(problem -> assertThat(problem.message()).contains("no hours", "std"));
    }

    private void billDisks() {
        billQueue(
                "5",
                "SERVICE",
                "EC2 - Other",
                "USAGE_TYPE_GROUP",
                "EC2: EBS - SSD(gp3)",
                "QUANTITY",
                "62.5",
                "UNIT",
                "GB-Mo");
    }

    private void billQueue(String dollars, String... pairs) {
        stack.costs.bill(
                DAY.toString(),
                dollars,
                Stream.concat(
                                Stream.of(ParallelCluster.QUEUE_TAG, "std", ParallelCluster.RESOURCE_TAG, "c5"),
                                Stream.of(pairs))
                        .toArray(String[]::new));
    }

    private List<String> lines() {
        return Repositories.reading(stack.store(InstantSource.system()))
                .bill(CostRules.DEFAULT)
                .lines(new DateRange(DAY, DAY))
                .stream()
                .map(line -> line.pool().queue() + line.pool().instanceType() + " " + line.amount() + " "
                        + line.machineSeconds() / 3600 + " h")
                .toList();
    }

    private void configure(String idle) {
        stack.configure(
                "budgets: budgets.csv\ncorePrice: {usdPerWeek: 10}\ncluster: {transport: ssm}\ncosts: {costExplorer: {services: []}, split: jobs, idle: "
                        + idle + "}\n",
                "geo,1000\n");
    }
}
