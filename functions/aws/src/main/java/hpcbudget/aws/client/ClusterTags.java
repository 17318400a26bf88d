package hpcbudget.aws.client;

import hpcbudget.core.cluster.ParallelCluster;

/** The tags that ParallelCluster puts on its machines. */
public final class ClusterTags {
    public static final String CLUSTER = ParallelCluster.CLUSTER_TAG;
    public static final String NODE_TYPE = ParallelCluster.NODE_TYPE_TAG;
    public static final String QUEUE = ParallelCluster.QUEUE_TAG;

    public static final String COMPUTE_RESOURCE = ParallelCluster.RESOURCE_TAG;

    private ClusterTags() {}
}
