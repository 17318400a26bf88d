package hpcbudget.core.report.status;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Node;
import hpcbudget.core.cluster.Partition;
import hpcbudget.core.cluster.PartitionDefaults;
import hpcbudget.core.metering.rate.ChargingRules;
import hpcbudget.core.metering.rate.NodeType;
import hpcbudget.core.metering.rate.RateCard;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Today's rates and the partitions' defaults, as {@code myquote} and {@code myusage} read them: a kind, a name, and pairs. */
public final class PublishedRates {
    private PublishedRates() {}

    public static List<String> of(RateCard rates, ClusterSnapshot cluster, LocalDate today, int cpusPerCore) {
        List<String> lines = new ArrayList<>(List.of("core " + cpusPerCore));
        if (!rates.isEmpty(today)) {
            lines.add("rated " + today);
            List<String> order = rates.types().stream().map(NodeType::name).toList();
            cluster.nodes().stream()
                    .flatMap(node -> node.partitions().stream()
                            .flatMap(partition -> rates.find(today, partition, node.name()).stream()))
                    .distinct()
                    .sorted(Comparator.comparingInt(type -> order.indexOf(type.name())))
                    .map(PublishedRates::line)
                    .forEach(lines::add);
        }
        for (Partition partition : cluster.partitions()) {
            cluster.nodes().stream()
                    .filter(node -> node.partitions().contains(partition.name()))
                    .findFirst()
                    .ifPresent(node -> lines.add(line(partition.defaults(), node)));
        }
        return lines;
    }

    private static String line(NodeType type) {
        ChargingRules rules = type.rules();
        return String.join(
                " ",
                "type",
                word(type.name()),
                "cpus=" + type.cpus(),
                "memory=" + type.memoryMb(),
                "gpus=" + type.gpus(),
                "micros=" + type.perHour().micros(),
                "whole=" + (type.wholeNode() ? 1 : 0),
                "sum=" + (rules.combine() == ChargingRules.Combine.SUM ? 1 : 0),
                "slices=" + rules.slices(),
                "minimum-minutes=" + rules.minimumMinutes(),
                "minimum-micros=" + rules.minimumUnits().micros(),
                "factors=" + rules.factors().stream().map(PublishedRates::item).collect(joining(",")),
                "partitions=" + word(String.join(",", type.partitions())),
                "nodes=" + word(String.join(",", type.nodes())));
    }

    /** The partition's first node stands for all. */
    private static String line(PartitionDefaults defaults, Node node) {
        return String.join(
                " ",
                "partition",
                word(defaults.partition()),
                "node=" + word(node.name()),
                "cpus=" + node.cpus(),
                "memory=" + node.memoryMb(),
                "default=" + (defaults.isDefault() ? 1 : 0),
                "seconds=" + defaults.seconds(),
                "mem-per-cpu=" + defaults.megabytesPerCpu(),
                "mem-per-node=" + defaults.megabytesPerNode(),
                "mem-per-gpu=" + defaults.megabytesPerGpu(),
                "cpus-per-gpu=" + defaults.cpusPerGpu(),
                "exclusive=" + (defaults.exclusive() ? 1 : 0));
    }

    private static String item(ChargingRules.Factor factor) {
        return word(factor.qos()) + ":" + factor.minNodes() + ":"
                + factor.factor().toPlainString();
    }

    private static String word(String text) {
        return text.replaceAll("[^\\w.,*-]", "_");
    }
}
