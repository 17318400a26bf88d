package hpcbudget.core.cluster;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.common.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * AWS Parallel Computing Service. It keeps {@code slurm.conf} to itself, and takes a chosen set of custom settings.
 *
 * @param identifier the cluster's name or id in PCS
 */
public record Pcs(String identifier) implements Ec2Platform {
    public static final String CLUSTER_TAG = "aws:pcs:cluster-id";
    public static final String NODE_GROUP_TAG = "aws:pcs:compute-node-group-id";

    /** PCS takes it for a cluster, but not for a queue. */
    private static final String DEFAULT_MEMORY = "DefMemPerCPU";

    /** PCS does not take it at all. */
    private static final String PRIORITY_TYPE = "PriorityType";

    @Override
    public String describe(Fix fix) {
        SortedMap<String, String> ofCluster = new TreeMap<>(fix.settings());
        StringBuilder notes = new StringBuilder();
        if (ofCluster.remove(PRIORITY_TYPE) != null) {
            notes.append("# This needs PriorityType=")
                    .append(fix.settings().get(PRIORITY_TYPE))
                    .append(", for which PCS has no setting. Ask AWS Support.\n");
        }
        leastDefaultMemory(fix).ifPresent(least -> {
            ofCluster.put(DEFAULT_MEMORY, least);
            notes.append("# PCS has one DefMemPerCPU for all queues. This is the least that these queues need.\n");
        });
        List<String> updates = new ArrayList<>();
        update("cluster", "", ofCluster).ifPresent(updates::add);
        fix.partitions().forEach((queue, settings) -> {
            SortedMap<String, String> ofQueue = new TreeMap<>(settings);
            ofQueue.remove(DEFAULT_MEMORY);
            update("queue", " --queue-identifier " + Text.shellWord(queue), ofQueue)
                    .ifPresent(updates::add);
        });
        return fix.around(
                notes + String.join("# PCS takes one update at a time. Wait until that one has ended.\n", updates));
    }

    private static Optional<String> leastDefaultMemory(Fix fix) {
        return fix.partitions().values().stream()
                .flatMap(settings -> Stream.ofNullable(settings.get(DEFAULT_MEMORY)))
                .min(Comparator.comparingLong(Long::parseLong));
    }

    /** An update gives the whole list of custom settings, so the command reads those that are to stay and sends them too. */
    private Optional<String> update(String resource, String queueOption, Map<String, String> settings) {
        if (settings.isEmpty()) {
            return Optional.empty();
        }
        String options = " --cluster-identifier " + Text.shellWord(identifier) + queueOption;
        String kept = resource + ".slurmConfiguration.slurmCustomSettings[?"
                + settings.keySet().stream()
                        .map(name -> "parameterName != " + literal(name))
                        .collect(joining(" && ")) + "]";
        String given = settings.entrySet().stream()
                .map(each -> ", {parameterName: " + literal(each.getKey()) + ", parameterValue: "
                        + literal(each.getValue()) + "}")
                .collect(joining());
        return Optional.of("settings=$(aws pcs get-" + resource + options + " --output json --query "
                + Text.shellWord("{slurmCustomSettings: [" + kept + given + "][]}") + ") &&\n"
                + "aws pcs update-" + resource + options + " --slurm-configuration \"$settings\"\n");
    }

    /** Text in the query language of the AWS CLI. */
    private static String literal(String text) {
        return "`\""
                + Text.oneLine(text).replace("\\", "\\\\").replace("\"", "\\\"").replace("`", "\\`") + "\"`";
    }

    /** Login nodes that PCS starts carry this too. */
    @Override
    public Map<String, String> computeNodeTags(String cluster) {
        return Map.of(CLUSTER_TAG, cluster);
    }

    /** A compute node group can serve several queues. */
    @Override
    public Optional<String> queueTag() {
        return Optional.empty();
    }

    @Override
    public String resourceTag() {
        return NODE_GROUP_TAG;
    }

    /** A node is named after its group, but an instance is tagged with the group's id. */
    @Override
    public boolean isNodeOf(String queue, String resource, String node) {
        return false;
    }
}
