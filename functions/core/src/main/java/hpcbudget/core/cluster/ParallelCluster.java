package hpcbudget.core.cluster;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.common.Text;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** AWS ParallelCluster, which writes {@code slurm.conf} from the cluster's YAML. */
public record ParallelCluster() implements Ec2Platform {
    public static final String CLUSTER_TAG = "parallelcluster:cluster-name";
    public static final String NODE_TYPE_TAG = "parallelcluster:node-type";
    public static final String QUEUE_TAG = "parallelcluster:queue-name";
    public static final String RESOURCE_TAG = "parallelcluster:compute-resource-name";

    /** ParallelCluster refuses this among the custom settings, and has a switch of its own. */
    private static final String SELECT_PARAMETERS = "SelectTypeParameters";

    @Override
    public String describe(Fix fix) {
        String yaml = slurmSettings(fix.settings()) + queues(fix.partitions());
        return fix.around(
                yaml.isEmpty()
                        ? ""
                        : "# In the cluster's configuration; then run pcluster update-cluster.\nScheduling:\n" + yaml);
    }

    private static String slurmSettings(Map<String, String> settings) {
        String custom = entries(
                settings.entrySet().stream().filter(each -> !each.getKey().equals(SELECT_PARAMETERS)), "      - ");
        return (settings.isEmpty() ? "" : "  SlurmSettings:\n")
                + (settings.containsKey(SELECT_PARAMETERS) ? "    EnableMemoryBasedScheduling: true\n" : "")
                + (custom.isEmpty() ? "" : "    CustomSlurmSettings:\n" + custom);
    }

    private static String queues(Map<String, SortedMap<String, String>> partitions) {
        return partitions.isEmpty()
                ? ""
                : partitions.entrySet().stream()
                        .map(queue -> "    - Name: " + scalar(queue.getKey()) + "\n      CustomSlurmSettings:\n"
                                + entries(queue.getValue().entrySet().stream(), "        "))
                        .collect(joining("", "  SlurmQueues:\n", ""));
    }

    private static String entries(Stream<Map.Entry<String, String>> settings, String indent) {
        return settings.map(each -> indent + each.getKey() + ": " + scalar(each.getValue()) + "\n")
                .collect(joining());
    }

    /** Quoted wherever YAML could read it as something else, such as a time or a truth value. */
    private static String scalar(String text) {
        boolean plain =
                text.matches("[A-Za-z][\\w,/-]*|[1-9]\\d*") && !text.matches("(?i)y|n|yes|no|on|off|true|false|null");
        return plain ? text : '"' + Text.oneLine(text).replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    @Override
    public Map<String, String> computeNodeTags(String cluster) {
        return Map.of(CLUSTER_TAG, cluster, NODE_TYPE_TAG, "Compute");
    }

    @Override
    public Optional<String> queueTag() {
        return Optional.of(QUEUE_TAG);
    }

    @Override
    public String resourceTag() {
        return RESOURCE_TAG;
    }

    @Override
    public boolean isNodeOf(String queue, String resource, String node) {
        return node.matches(Pattern.quote(queue) + "-(st|dy)-" + Pattern.quote(resource) + "-\\d+");
    }
}
