package hpcbudget.slurm.protocol;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import hpcbudget.core.cluster.Node;
import hpcbudget.core.metering.rate.Hostlist;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The nodes that {@code SuspendExcNodes} and {@code SuspendExcParts} keep from being powered down. */
final class PowerSavingExemptions {
    private PowerSavingExemptions() {}

    /** If a NodeSet is named whose members cannot be found, any node may be among them. */
    static Predicate<Node> read(HeadNodeResponse answer) {
        Pairs config = answer.config();
        Set<String> names = new HashSet<>();
        Set<String> features = new HashSet<>();
        Map<String, Pairs> sets = nodeSets(answer);
        Set<String> nodes = answer.nodes().map(node -> node.name("NodeName")).collect(toSet());
        for (String name : Hostlist.expand(config.text("SuspendExcNodes").replaceAll(":\\d+", ""))) {
            Pairs set = sets.get(name);
            // Slurm may hide a node that is powered down. Its name ends in a number.
            if (set == null
                    ? !nodes.contains(name) && !name.matches(".*\\d")
                    : set.name("nodes").equalsIgnoreCase("ALL")) {
                return node -> true;
            }
            names.addAll(set == null ? List.of(name) : Hostlist.expand(set.name("nodes")));
            features.addAll(set == null ? List.of() : set.list("feature"));
        }
        List<String> partitions = config.list("SuspendExcParts");
        return node -> names.contains(node.name())
                || !Collections.disjoint(node.features(), features)
                || !Collections.disjoint(node.partitions(), partitions);
    }

    /** In {@code slurm.conf}, a key may be written in any case, and a value in quotation marks. */
    private static Map<String, Pairs> nodeSets(HeadNodeResponse answer) {
        Pattern key = Pattern.compile("\\w+=");
        return answer.linesIfAny("node-sets")
                .map(line -> key.matcher(line.replaceAll("#.*|\"", ""))
                        .replaceAll(found -> found.group().toLowerCase(Locale.ROOT)))
                .map(line -> new Pairs(line, "\\s+"))
                .collect(toMap(set -> set.name("nodeset"), set -> set, (one, other) -> one));
    }
}
