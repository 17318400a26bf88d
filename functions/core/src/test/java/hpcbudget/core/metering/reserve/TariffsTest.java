package hpcbudget.core.metering.reserve;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.cluster.ClusterId;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Fleet;
import hpcbudget.core.cluster.HeadNodeState;
import hpcbudget.core.cluster.Node;
import hpcbudget.core.cluster.ParallelCluster;
import hpcbudget.core.cluster.Partition;
import hpcbudget.core.cluster.PartitionDefaults;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.cluster.TimeRules;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.RowVersions;
import hpcbudget.core.metering.machine.MeterRules;
import hpcbudget.core.metering.rate.RateCard;
import hpcbudget.core.metering.rate.Resources;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TariffsTest {
    private static final MeterRules.Margins MARGINS =
            new MeterRules.Margins(Duration.ofMinutes(4), Duration.ofMinutes(10));
    private static final Map<String, Money> LIST_PRICES =
            Map.of("c5.12xlarge", Money.of("2.40"), "p4d.24xlarge", Money.of("30"));
    private static final List<Node> NODES = List.of(
            new Node("c1", 48, 48, 0, 0, List.of("dynamic", "c5.12xlarge"), List.of("std")),
            new Node("g1", 96, 96, 0, 8, List.of("dynamic", "p4d.24xlarge"), List.of("gpu")));

    @Test
    void nodesAreCountedAtTheDearestPriceThatTheAccountCanReach() {
        Tariffs tariffs = tariffs(true, Map.of(), Map.of());

        assertThat(tariffs.of("geo")).contains(byNodes("30"));
        assertThat(tariffs.of("bio")).contains(byNodes("2.40"));
    }

    @Test
    void withAWeightForNodesBillingIsCountedAtItsDearestRate() {
        assertThat(tariffs(true, weights("node", 240), weights("node", 2500)).of("geo"))
                .contains(new Tariff(Tariff.Counter.BILLING, Money.of("0.012"), Money.of("30"), MARGINS));
    }

    @Test
    void billingThatCountsServiceUnitsSaysNothingOfWholeMachines() {
        assertThat(tariffs(true, weights("cpu", 1000), weights("cpu", 6250)).of("geo"))
                .contains(byNodes("30"));
    }

    @Test
    void aShareIsCountedByCpusOnlyWhereNothingElseCanDecideIt() {
        Tariffs tariffs = tariffs(false, Map.of(), Map.of());

        assertThat(tariffs.of("bio")).contains(new Tariff(Tariff.Counter.CPUS, Money.of("0.05"), Money.ZERO, MARGINS));
        assertThat(tariffs.of("geo")).contains(new Tariff(Tariff.Counter.NODES, Money.of("30"), Money.ZERO, MARGINS));
    }

    @Test
    void anAccountThatPaysItsShareReservesThatAndHasNoCap() {
        ReserveInputs inputs = new ReserveInputs(tariffs(false, Map.of(), Map.of()), List::of, account -> true);
        inputs.addRunning(
                new ReserveInputs.Demand("bio", "ben", new Resources(12, 0, 0, 1, 12), 600), 600, "std", List.of("c1"));

        Reserve reserve = inputs.reserve("bio", Money.of("10")).orElseThrow();

        assertThat(reserve.reserved()).isEqualTo(Money.of("6"));
        assertThat(reserve.minutesLeft()).isEqualTo(80 * 60);
        assertThat(reserve.nodes()).isEmpty();
    }

    private static Map<String, BigDecimal> weights(String resource, long weight) {
        return Map.of(resource, BigDecimal.valueOf(weight));
    }

    /** The GPU partition is closed to bio. */
    private static Tariffs tariffs(boolean wholeMachines, Map<String, BigDecimal> std, Map<String, BigDecimal> gpu) {
        ClusterSnapshot cluster = new ClusterSnapshot(
                new SlurmConfig(
                        new ClusterId("lab"), new ParallelCluster(), "", Set.of(), Set.of(), Set.of(), Set.of()),
                Map.of(),
                Map.of(),
                List.of(
                        new Partition("std", "", Set.of(), Set.of(), std, true, true, PartitionDefaults.none("std")),
                        new Partition(
                                "gpu", "", Set.of(), Set.of("bio"), gpu, true, true, PartitionDefaults.none("gpu"))),
                NODES,
                List.of(),
                Map.of(),
                Fleet.NONE,
                Optional.empty(),
                HeadNodeState.UNTOUCHED,
                TimeRules.PLAIN,
                ClusterSnapshot.Reading.NONE);
        MachinePrices prices = new MachinePrices(
                NODES,
                List.of(),
                new RateCard(RowVersions.fixed(List.of())),
                LocalDate.EPOCH,
                type -> Optional.ofNullable(LIST_PRICES.get(type)),
                Money.ZERO);
        return new Tariffs(prices, Optional.of(cluster), MARGINS, account -> wholeMachines);
    }

    private static Tariff byNodes(String perHour) {
        return new Tariff(Tariff.Counter.NODES, Money.of(perHour), Money.of(perHour), MARGINS);
    }
}
