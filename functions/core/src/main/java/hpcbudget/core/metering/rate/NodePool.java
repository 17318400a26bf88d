package hpcbudget.core.metering.rate;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Machines that are billed together. A part that is not known is empty.
 *
 * @param resource ParallelCluster's compute resource, or the id of PCS's compute node group
 */
public record NodePool(String queue, String resource, String instanceType) {
    public static final NodePool UNKNOWN = new NodePool("", "", "");

    private static final Pattern PARALLEL_CLUSTER_NODE = Pattern.compile("(.+?)-(?:st|dy)-(.+)-\\d+");

    public static NodePool of(String node, String partition, String instanceType) {
        Matcher name = PARALLEL_CLUSTER_NODE.matcher(node);
        return name.matches()
                ? new NodePool(name.group(1), name.group(2), instanceType)
                : new NodePool(partition, "", instanceType);
    }

    /** With the other's parts in place of those that are not known. */
    public NodePool orElse(NodePool other) {
        return new NodePool(
                queue.isEmpty() ? other.queue : queue,
                resource.isEmpty() ? other.resource : resource,
                instanceType.isEmpty() ? other.instanceType : instanceType);
    }
}
