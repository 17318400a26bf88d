package hpcbudget.core.cluster;

import java.util.Map;
import java.util.Optional;

/** A platform that starts its compute nodes on EC2, and tags them. */
public interface Ec2Platform extends Platform {
    /** The tags that tell the nodes of the cluster with that id from every other instance. */
    Map<String, String> computeNodeTags(String cluster);

    /** The key of the tag that names an instance's queue, where an instance belongs to just one. */
    Optional<String> queueTag();

    /** The key of the tag that names an instance's compute resource. */
    String resourceTag();

    /** Whether a node of that name is known to belong to that compute resource. */
    boolean isNodeOf(String queue, String resource, String node);
}
