package hpcbudget.aws.client;

/** The tags that ParallelCluster puts on its machines. */
public final class ClusterTags {
    public static final String CLUSTER = "parallelcluster:cluster-name";
    public static final String NODE_TYPE = "parallelcluster:node-type";
    public static final String QUEUE = "parallelcluster:queue-name";

    public static final String COMPUTE_RESOURCE = "parallelcluster:compute-resource-name";

    private ClusterTags() {}
}
