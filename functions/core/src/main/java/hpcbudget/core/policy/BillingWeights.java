package hpcbudget.core.policy;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Partition;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.metering.rate.NodeType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;

/** Whether Slurm's {@code billing} counts what the rates charge. */
final class BillingWeights {
    private static final BigDecimal TOLERANCE = new BigDecimal("1.01");

    private BillingWeights() {}

    /** The billing that stands for one service unit, if one figure holds for every resource of every node in these partitions. */
    static Optional<BigDecimal> perUnit(
            ClusterSnapshot cluster, List<Partition> partitions, Function<Partition, Set<NodeType>> types) {
        SortedSet<BigDecimal> ratios = new TreeSet<>();
        for (Partition partition : partitions) {
            Map<String, BigDecimal> weights = partition.weights();
            Set<NodeType> rates = types.apply(partition);
            // Slurm cuts billing down to a whole number, so with a smaller weight a small job would count as nothing.
            boolean usable = weights.getOrDefault("cpu", BigDecimal.ZERO).compareTo(BigDecimal.ONE) >= 0
                    && (weights.size() == 1 || cluster.config().has(SlurmConfig.Feature.MAX_TRES));
            if (!usable || rates.isEmpty()) {
                return Optional.empty();
            }
            for (NodeType type : rates) {
                if (type.perHour().micros() == 0) {
                    return Optional.empty();
                }
                type.capacities()
                        .forEach((resource, capacity) -> ratios.add(weights.getOrDefault(resource, BigDecimal.ZERO)
                                .multiply(BigDecimal.valueOf(capacity))
                                .divide(type.perHour().amount(), MathContext.DECIMAL64)));
            }
        }
        return ratios.isEmpty() || ratios.last().compareTo(ratios.first().multiply(TOLERANCE)) > 0
                ? Optional.empty()
                : Optional.of(ratios.first());
    }
}
