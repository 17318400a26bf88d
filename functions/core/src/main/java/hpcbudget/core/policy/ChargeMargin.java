package hpcbudget.core.policy;

import static java.math.BigDecimal.ONE;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Partition;
import hpcbudget.core.cluster.Qos;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.metering.rate.ChargingRules;
import hpcbudget.core.metering.rate.NodeType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * How far the charging rules can take a job's charge from what Slurm counts for it. A limit on minutes is set for the
 * dearest case, so the cheapest shows by how much it errs.
 *
 * @param most the most that is charged for a unit that Slurm counts, and at least 1
 * @param least the least, leaving out jobs that are free
 * @param causes a clause for each rule that Slurm does not follow
 */
record ChargeMargin(BigDecimal most, BigDecimal least, List<String> causes) {
    static final ChargeMargin NONE = new ChargeMargin(ONE, ONE, List.of());

    private static final MathContext UP = new MathContext(9, RoundingMode.UP);

    /** For a group that can use those QOS that pass the test. Minimums are left out, since no limit on minutes can stand for them. */
    static ChargeMargin of(TresConversion conversion, ClusterSnapshot cluster, Predicate<Qos> reachable) {
        boolean billed = conversion.billingPerUnit().isPresent();
        boolean summed = billed && !cluster.config().has(SlurmConfig.Feature.MAX_TRES);
        ChargeMargin ofShares = NONE;
        ChargeMargin ofFactors = NONE;
        for (Map.Entry<Partition, Set<NodeType>> each : conversion.rates().entrySet()) {
            for (NodeType type : each.getValue()) {
                ofShares = ofShares.or(ofSlices(each.getKey(), type).and(ofCombining(each.getKey(), type, summed)));
                ofFactors = ofFactors.or(ofFactors(type.rules(), cluster, reachable));
            }
        }
        return ofShares.and(ofFactors);
    }

    /** What a limit may stand for, if no job that it admits is to overdraw this balance. */
    ServiceUnits within(ServiceUnits balance) {
        return ServiceUnits.of(balance.amount().divide(most, 6, RoundingMode.FLOOR));
    }

    /** The worst job is the smallest, or one that is just over a slice. */
    private static ChargeMargin ofSlices(Partition partition, NodeType type) {
        int slices = type.rules().slices();
        boolean wholeNodes = partition.exclusive() || type.wholeNode();
        if (slices == 0 || (wholeNodes && type.rules().combine() == ChargingRules.Combine.MAX)) {
            return NONE;
        }
        long jobsOnNode = wholeNodes ? 1 : type.cpus();
        long fewest = ExactMath.ceilDiv(slices, jobsOnNode);
        BigDecimal most = ratio(fewest * jobsOnNode, slices).max(ratio(fewest + 1, fewest));
        return new ChargeMargin(
                most,
                ONE,
                List.of("slices on " + type.name() + " can make a charge " + times(most) + " what Slurm counts"));
    }

    private static ChargeMargin ofCombining(Partition partition, NodeType type, boolean slurmSums) {
        boolean sums = type.rules().combine() == ChargingRules.Combine.SUM;
        int resources = sums ? type.capacities().size() : partition.weights().size();
        if (sums == slurmSums || resources <= 1) {
            return NONE;
        }
        return sums
                ? new ChargeMargin(
                        BigDecimal.valueOf(resources),
                        ONE,
                        List.of(
                                type.name() + " adds " + resources
                                        + " shares, which Slurm does only with matching weights and no MAX_TRES in PriorityFlags"))
                : new ChargeMargin(
                        ONE,
                        ratio(1, resources),
                        List.of(type.name() + " charges the largest of " + resources + " shares, and Slurm adds them"));
    }

    private static ChargeMargin ofFactors(ChargingRules rules, ClusterSnapshot cluster, Predicate<Qos> reachable) {
        ChargeMargin margin = NONE;
        for (String name : rules.qosNames()) {
            Optional<Qos> qos = Optional.ofNullable(cluster.qos().get(name));
            if (qos.filter(reachable.negate()).isPresent()) {
                continue;
            }
            BigDecimal counted = qos.map(Qos::factorInAdvance).orElse(ONE).max(ONE);
            for (BigDecimal factor : rules.factorsUnder(name)
                    .filter(each -> each.signum() > 0 && each.compareTo(counted) != 0)
                    .toList()) {
                BigDecimal ratio = factor.divide(counted, UP);
                margin = margin.or(new ChargeMargin(
                        ratio,
                        ratio,
                        List.of((name.isEmpty() ? "a large job" : "a job under QOS " + name) + " can be charged "
                                + times(ratio) + " what Slurm counts")));
            }
        }
        return margin;
    }

    /** A job can be under either. */
    private ChargeMargin or(ChargeMargin other) {
        return new ChargeMargin(most.max(other.most), least.min(other.least), causesWith(other));
    }

    /** A job can be under both. */
    private ChargeMargin and(ChargeMargin other) {
        return new ChargeMargin(most.multiply(other.most), least.multiply(other.least), causesWith(other));
    }

    private List<String> causesWith(ChargeMargin other) {
        return Stream.concat(causes.stream(), other.causes.stream()).distinct().toList();
    }

    private static BigDecimal ratio(long numerator, long denominator) {
        return BigDecimal.valueOf(numerator).divide(BigDecimal.valueOf(denominator), UP);
    }

    private static String times(BigDecimal ratio) {
        return ratio.round(new MathContext(3)).stripTrailingZeros().toPlainString() + " times";
    }
}
