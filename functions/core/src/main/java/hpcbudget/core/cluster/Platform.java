package hpcbudget.core.cluster;

import java.util.Map;

/** What depends on the software that manages a cluster, as opposed to Slurm itself. */
public interface Platform {
    /** Text to paste: what else the fix changes, as a comment, and then its commands and settings in the order in which to apply them. */
    String describe(Fix fix);

    /** The tags that tell the compute nodes of the cluster with that name from every other instance. */
    Map<String, String> computeNodeTags(String cluster);

    /** The key of the tag that names an instance's queue. */
    String queueTag();

    /** The key of the tag that names an instance's compute resource. */
    String resourceTag();

    /** Whether a node of that name belongs to that compute resource. */
    boolean isNodeOf(String queue, String resource, String node);
}
