package hpcbudget.slurm.protocol;

import hpcbudget.core.cluster.Node;
import hpcbudget.core.cluster.Partition;
import hpcbudget.core.cluster.PartitionDefaults;
import hpcbudget.slurm.sacct.Durations;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads a partition. Where it has no default of its own for jobs, the cluster's applies. */
final class PartitionReader {
    private PartitionReader() {}

    static Partition read(Pairs partition, Pairs config, List<Node> nodes) {
        return new Partition(
                partition.name("PartitionName"),
                partition.text("QoS").toLowerCase(Locale.ROOT),
                partition.lowerCaseSet("AllowAccounts"),
                partition.lowerCaseSet("DenyAccounts"),
                weights(partition.text("TRESBillingWeights")),
                timeLimit(partition).isPresent(),
                hasDefaultMemory(partition) || hasDefaultMemory(config),
                defaults(partition, config, nodes));
    }

    static boolean schedulesMemory(Pairs config) {
        return config.text("SelectTypeParameters").toUpperCase(Locale.ROOT).contains("MEMORY");
    }

    /** Slurm gives a weight for memory by the megabyte, unless it has a unit. */
    private static Map<String, BigDecimal> weights(String text) {
        Map<String, BigDecimal> weights = new HashMap<>();
        Pairs.tres(text.toLowerCase(Locale.ROOT).replace("\"", "")).amounts().forEach((resource, weight) -> {
            int power = weight.isEmpty() ? -1 : "kmgtp".indexOf(weight.charAt(weight.length() - 1));
            weights.put(
                    resource,
                    power < 0
                            ? new BigDecimal(weight)
                            : new BigDecimal(weight.substring(0, weight.length() - 1))
                                    .multiply(BigDecimal.valueOf(1024).pow(1 - power, MathContext.DECIMAL64)));
        });
        return weights;
    }

    private static PartitionDefaults defaults(Pairs partition, Pairs config, List<Node> nodes) {
        String name = partition.name("PartitionName");
        Pairs memory = hasDefaultMemory(partition) ? partition : config;
        long perCpu = amount(memory, "DefMemPerCPU");
        long perNode = amount(memory, "DefMemPerNode");
        if (perCpu + perNode == 0 && schedulesMemory(config)) {
            // Where memory is scheduled, a job that is given no amount gets all of it.
            perNode = nodes.stream()
                    .filter(node -> node.partitions().contains(name))
                    .mapToLong(Node::memoryMb)
                    .findFirst()
                    .orElse(0);
        }
        Pairs forGpus = new Pairs(partition.text("JobDefaults") + "," + config.text("JobDefaults"), ",");
        return new PartitionDefaults(
                name,
                partition.text("Default").equals("YES"),
                timeLimit(partition).orElse(0L),
                perCpu,
                perNode,
                amount(forGpus, "DefMemPerGPU"),
                amount(forGpus, "DefCpuPerGPU"),
                partition.text("OverSubscribe").equals("EXCLUSIVE"));
    }

    private static boolean hasDefaultMemory(Pairs settings) {
        return amount(settings, "DefMemPerCPU") + amount(settings, "DefMemPerNode") > 0;
    }

    private static long amount(Pairs pairs, String key) {
        return pairs.text(key).matches("\\d{1,12}") ? Long.parseLong(pairs.text(key)) : 0;
    }

    /** The seconds that a job gets if it states no time limit. */
    private static Optional<Long> timeLimit(Pairs partition) {
        return Stream.of("DefaultTime", "MaxTime")
                .map(partition::text)
                .filter(text -> text.contains(":"))
                .findFirst()
                .map(Durations::seconds);
    }
}
