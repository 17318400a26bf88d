package hpcbudget.slurm.protocol;

import hpcbudget.core.cluster.Node;
import hpcbudget.core.cluster.PartitionDefaults;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads a partition's defaults for jobs. Where it has none of its own, the cluster's apply. */
final class PartitionDefaultsReader {
    private static final Pattern TIME = Pattern.compile("(?:(\\d+)-)?(\\d+):(\\d+):(\\d+)");

    private PartitionDefaultsReader() {}

    static PartitionDefaults read(Pairs partition, Pairs config, List<Node> nodes) {
        String name = partition.name("PartitionName");
        Pairs memory = amount(partition, "DefMemPerCPU") + amount(partition, "DefMemPerNode") > 0 ? partition : config;
        long perCpu = amount(memory, "DefMemPerCPU");
        long perNode = amount(memory, "DefMemPerNode");
        if (perCpu + perNode == 0
                && config.text("SelectTypeParameters").toUpperCase(Locale.ROOT).contains("MEMORY")) {
            // Where memory is scheduled, a job that is given no amount gets all of it.
            perNode = nodes.stream()
                    .filter(node -> node.partitions().contains(name))
                    .mapToLong(Node::memoryMb)
                    .findFirst()
                    .orElse(0);
        }
        String forGpus = partition.text("JobDefaults") + "," + config.text("JobDefaults");
        return new PartitionDefaults(
                name,
                partition.text("Default").equals("YES"),
                seconds(partition.text("DefaultTime"))
                        .or(() -> seconds(partition.text("MaxTime")))
                        .orElse(0L),
                perCpu,
                perNode,
                first(forGpus, "DefMemPerGPU"),
                first(forGpus, "DefCpuPerGPU"),
                partition.text("OverSubscribe").equals("EXCLUSIVE"));
    }

    private static long amount(Pairs pairs, String key) {
        return pairs.text(key).matches("\\d{1,12}") ? Long.parseLong(pairs.text(key)) : 0;
    }

    private static long first(String list, String key) {
        return Pairs.split(list).stream()
                .filter(pair -> pair.matches(key + "=\\d{1,12}"))
                .mapToLong(pair -> Long.parseLong(pair.substring(key.length() + 1)))
                .findFirst()
                .orElse(0);
    }

    private static Optional<Long> seconds(String text) {
        return TIME.matcher(text)
                .results()
                .findFirst()
                .map(time -> Duration.ofDays(Long.parseLong(Objects.requireNonNullElse(time.group(1), "0")))
                        .plusHours(Long.parseLong(time.group(2)))
                        .plusMinutes(Long.parseLong(time.group(3)))
                        .plusSeconds(Long.parseLong(time.group(4)))
                        .toSeconds());
    }
}
