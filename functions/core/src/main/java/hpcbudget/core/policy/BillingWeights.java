package hpcbudget.core.policy;

import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.cluster.Fix;
import hpcbudget.core.cluster.Partition;
import hpcbudget.core.cluster.Remedy;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.metering.rate.ChargingRules;
import hpcbudget.core.metering.rate.NodeType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Whether Slurm's {@code billing} counts what the rates charge, and the weights under which it does. */
public final class BillingWeights {
    /** Slurm cuts {@code billing} down to a whole number, so weights are given in thousandths of a unit. */
    public static final long PER_UNIT = 1000;

    private static final BigDecimal TOLERANCE = new BigDecimal("1.01");

    private BillingWeights() {}

    /** A partition's {@code TRESBillingWeights}. It has one weight for each resource, so that of the dearest of its types. */
    public static String matching(Collection<NodeType> types) {
        return Stream.of(
                        weight(types, "CPU=%s", NodeType::cpus, 1),
                        weight(types, "Mem=%sG", NodeType::memoryMb, 1024),
                        weight(types, "GRES/gpu=%s", NodeType::gpus, 1),
                        weight(types, "Node=%s", type -> type.wholeNode() ? 1 : 0, 1))
                .flatMap(Optional::stream)
                .collect(joining(","));
    }

    /** The weights, by partition, with every setting that they need. */
    public static Fix fix(SlurmConfig config, Map<String, String> weights, ChargingRules.Combine combine) {
        Fix weighing = Fix.of(Remedy.WEIGH_RESOURCES);
        Fix fix = combine == ChargingRules.Combine.MAX ? config.billingTheLargest(weighing) : weighing;
        for (Map.Entry<String, String> each : weights.entrySet()) {
            fix = (each.getValue().contains("GRES/gpu") ? config.accountingGpus(fix) : fix)
                    .partition(each.getKey(), "TRESBillingWeights", each.getValue());
        }
        return fix;
    }

    /** The billing that stands for one service unit, if one figure holds for every resource of the dearest nodes of each partition. */
    static Optional<BigDecimal> perUnit(SlurmConfig config, Map<Partition, Set<NodeType>> rates) {
        SortedSet<BigDecimal> ratios = new TreeSet<>();
        boolean anySum = rates.values().stream()
                .flatMap(Set::stream)
                .anyMatch(type -> type.rules().combine() == ChargingRules.Combine.SUM);
        for (Map.Entry<Partition, Set<NodeType>> each : rates.entrySet()) {
            Map<String, BigDecimal> weights = each.getKey().weights();
            Map<String, BigDecimal> lowest = new HashMap<>();
            each.getValue().stream()
                    .filter(type -> type.perHour().micros() > 0)
                    .forEach(type -> type.capacities()
                            .forEach((resource, capacity) -> lowest.merge(
                                    resource,
                                    weights.getOrDefault(resource, BigDecimal.ZERO)
                                            .multiply(BigDecimal.valueOf(capacity))
                                            .divide(type.perHour().amount(), MathContext.DECIMAL64),
                                    BigDecimal::min)));
            // Slurm cuts billing down to a whole number, so with a smaller weight a small job would count as nothing.
            boolean usable = weights.getOrDefault("cpu", BigDecimal.ZERO).compareTo(BigDecimal.ONE) >= 0
                    && (weights.size() == 1 || anySum || config.has(SlurmConfig.Feature.MAX_TRES));
            if (each.getValue().isEmpty() || (!usable && !lowest.isEmpty())) {
                return Optional.empty();
            }
            ratios.addAll(lowest.values());
        }
        return ratios.isEmpty() || ratios.last().compareTo(ratios.first().multiply(TOLERANCE)) > 0
                ? Optional.empty()
                : Optional.of(ratios.first());
    }

    /** Whether the smallest job on such a node is billed for all of it. */
    static boolean billsWholeNode(Partition partition, NodeType type, BigDecimal perUnit) {
        return partition.exclusive()
                || partition
                                .weights()
                                .getOrDefault("node", BigDecimal.ZERO)
                                .multiply(TOLERANCE)
                                .compareTo(type.perHour().amount().multiply(perUnit))
                        >= 0;
    }

    private static Optional<String> weight(
            Collection<NodeType> types, String form, ToLongFunction<NodeType> capacity, long unit) {
        return types.stream()
                .filter(type -> capacity.applyAsLong(type) > 0)
                .map(type -> type.perHour()
                        .amount()
                        .multiply(BigDecimal.valueOf(PER_UNIT * unit))
                        .divide(BigDecimal.valueOf(capacity.applyAsLong(type)), 4, RoundingMode.HALF_UP))
                .max(naturalOrder())
                .map(weight -> form.formatted(weight.stripTrailingZeros().toPlainString()));
    }
}
