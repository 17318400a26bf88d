package hpcbudget.core.policy;

import static java.util.Comparator.naturalOrder;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Partition;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.Group;
import hpcbudget.core.metering.rate.NodeType;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * How use is counted in Slurm on the partitions that a group can reach.
 *
 * @param rates the node types of each partition
 * @param billingPerUnit nothing if billing does not follow the rates, so that CPUs are counted
 * @param dearestGpuHour present if GPUs are counted beside the CPUs
 * @param sameMachines whether all nodes are of one instance family
 */
record TresConversion(
        Map<Partition, Set<NodeType>> rates,
        Optional<BigDecimal> billingPerUnit,
        Optional<ServiceUnits> dearestGpuHour,
        boolean sameMachines) {
    /** For each account. Those that reach the same partitions share one. */
    static Function<Group, TresConversion> byGroup(PolicyInputs inputs, ClusterSnapshot cluster) {
        if (cluster.partitions().stream()
                .allMatch(partition -> partition.allowAccounts().isEmpty()
                        && partition.denyAccounts().isEmpty())) {
            TresConversion forEveryone = of(inputs, cluster, cluster.partitions());
            return group -> forEveryone;
        }
        Map<List<Partition>, TresConversion> known = new HashMap<>();
        return group -> known.computeIfAbsent(
                cluster.partitionsFor(group.account().name()), partitions -> of(inputs, cluster, partitions));
    }

    private static TresConversion of(PolicyInputs inputs, ClusterSnapshot cluster, List<Partition> partitions) {
        Map<Partition, Set<NodeType>> rates = new LinkedHashMap<>();
        partitions.forEach(partition -> rates.put(partition, inputs.nodeTypes(cluster, partition)));
        Optional<BigDecimal> perUnit = BillingWeights.perUnit(cluster.config(), rates);
        Optional<ServiceUnits> gpuHour = rates.values().stream()
                .flatMap(Set::stream)
                .filter(type -> type.gpus() > 0 && type.perHour().micros() > 0)
                .map(type -> type.perHour().scaled(1, type.gpus()))
                .max(naturalOrder());
        long families = partitions.stream()
                .flatMap(partition -> cluster.nodesOf(partition).stream())
                .map(node -> node.instanceType().map(type -> type.substring(0, type.indexOf('.'))))
                .distinct()
                .count();
        return new TresConversion(
                rates,
                perUnit,
                gpuHour.filter(unused -> perUnit.isEmpty() && cluster.config().accountsGpus()),
                families <= 1);
    }

    Stream<NodeType> types() {
        return rates.values().stream().flatMap(Set::stream);
    }

    /** What a CPU costs for an hour on each type of node, when it is all that a job takes. */
    Stream<ServiceUnits> cpuHours() {
        return types().map(type -> type.perHour().scaled(1, type.cpus()));
    }

    /** Whether a CPU costs the same on all nodes, whatever else a job takes. */
    boolean even() {
        return types().findAny().isEmpty()
                ? sameMachines
                : cpuHours().distinct().count() == 1
                        && types().allMatch(type -> type.memoryMb() == 0 && type.gpus() == 0 && !type.wholeNode());
    }
}
