package hpcbudget.core.cluster;

import java.util.Set;

/**
 * A partition, which ParallelCluster calls a queue.
 *
 * @param qos the partition's QOS, or empty
 * @param allowAccounts empty if all are allowed
 */
public record Partition(String name, String qos, Set<String> allowAccounts, Set<String> denyAccounts) {}
