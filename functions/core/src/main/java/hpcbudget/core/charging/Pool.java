package hpcbudget.core.charging;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Machines that are billed together. A part that is not known is empty.
 *
 * @param resource ParallelCluster's compute resource
 */
public record Pool(String queue, String resource, String instanceType) {
    public static final Pool UNKNOWN = new Pool("", "", "");

    private static final Pattern PARALLEL_CLUSTER_NODE = Pattern.compile("(.+?)-(?:st|dy)-(.+)-\\d+");

    public static Pool of(String node, String partition, String instanceType) {
        Matcher name = PARALLEL_CLUSTER_NODE.matcher(node);
        return name.matches()
                ? new Pool(name.group(1), name.group(2), instanceType)
                : new Pool(partition, "", instanceType);
    }
}
