package hpcbudget.core.policy;

import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Node;
import hpcbudget.core.cluster.check.Gap;
import hpcbudget.core.cluster.check.LimitBypassCheck;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.Group;
import hpcbudget.core.metering.rate.NodeType;
import hpcbudget.core.metering.rate.Resources;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What follows for a balance from the charging rules that Slurm cannot count. */
public final class ChargingRuleCheck {
    private static final Problem MINIMUMS = Problem.warning(
            "minutes/minimums",
            "Slurm cannot enforce a minimum charge",
            "It counts only the time that a job runs, so very short jobs can overdraw a balance until the next cycle charges them.");

    private final ClusterSnapshot cluster;
    private final Function<Group, TresConversion> conversions;
    private final LimitBypassCheck qosAccess;
    private final IdentityHashMap<TresConversion, Optional<String>> worstCases = new IdentityHashMap<>();

    public ChargingRuleCheck(PolicyInputs inputs, ClusterSnapshot cluster) {
        this(cluster, TresConversion.byGroup(inputs, cluster));
    }

    ChargingRuleCheck(ClusterSnapshot cluster, Function<Group, TresConversion> conversions) {
        this.cluster = cluster;
        this.conversions = conversions;
        this.qosAccess = new LimitBypassCheck(cluster);
    }

    /** By how much these groups' limits err on the safe side. */
    public List<Problem> margins(Collection<Group> groups) {
        Map<ChargeMargin, List<GroupName>> byMargin = groups.stream()
                .collect(groupingBy(this::margin, LinkedHashMap::new, mapping(Group::name, Collectors.toList())));
        byMargin.keySet().removeIf(margin -> margin.causes().isEmpty());
        return byMargin.entrySet().stream()
                .map(each -> problem(each.getKey(), each.getValue()))
                .toList();
    }

    ChargeMargin margin(Group group) {
        return ChargeMargin.of(
                conversions.apply(group),
                cluster,
                qos -> qosAccess.reaches(group.account().name(), qos));
    }

    Optional<Gap> minimums(Group group) {
        return worstCases
                .computeIfAbsent(conversions.apply(group), this::worstCase)
                .map(worst -> Gap.overspend(group, MINIMUMS, worst));
    }

    private Optional<String> worstCase(TresConversion conversion) {
        if (conversion.types().noneMatch(type -> type.rules().hasMinimum())) {
            return Optional.empty();
        }
        Map<String, ServiceUnits> byNode = new HashMap<>();
        conversion
                .rates()
                .forEach((partition, types) -> cluster.nodesOf(partition)
                        .forEach(node -> types.forEach(type -> byNode.merge(
                                node.name(),
                                minimumsOn(node, type, partition.exclusive() ? 1 : node.cpus()),
                                BinaryOperator.maxBy(naturalOrder())))));
        return Optional.of("At worst, jobs that end at once cost "
                + byNode.values().stream().reduce(ServiceUnits.ZERO, ServiceUnits::plus)
                + " service units each time that they fill its " + Text.count(byNode.size(), "node")
                + ", and Slurm counts next to none of that.");
    }

    /** The node is filled with as many jobs as it holds. One of them has all of its memory and GPUs, if that costs more. */
    private static ServiceUnits minimumsOn(Node node, NodeType type, long jobs) {
        long cpus = node.cpus() / Math.max(1, jobs);
        return type.largestMinimum(new Resources(cpus, 0, 0, 1, 0))
                .times(Math.max(0, jobs - 1))
                .plus(type.largestMinimum(new Resources(cpus, type.memoryMb(), type.gpus(), 1, 0)));
    }

    private static Problem problem(ChargeMargin margin, List<GroupName> groups) {
        return Problem.warning(
                "minutes/margin/" + groups.get(0).folded(),
                "Slurm cannot count every charging rule, so limits err on the safe side",
                "For " + Text.list(groups) + ": " + String.join("; ", margin.causes())
                        + ". So the limit in Slurm stands for " + percent(BigDecimal.ONE, margin.most())
                        + " of what a group has left"
                        + (margin.least().compareTo(BigDecimal.ONE) < 0
                                ? ", and its cheapest jobs can use " + percent(margin.least(), margin.most())
                                : "")
                        + ". Each cycle sets it afresh, so the rest is not lost, but a job that needs more at once waits.");
    }

    private static String percent(BigDecimal part, BigDecimal whole) {
        return part.movePointRight(2)
                        .divide(whole, new MathContext(3))
                        .stripTrailingZeros()
                        .toPlainString() + "%";
    }
}
