package hpcbudget.core.cluster;

import java.math.BigDecimal;
import java.util.Map;
import java.util.Set;

/**
 * A partition, which ParallelCluster calls a queue.
 *
 * @param qos the partition's QOS, or empty
 * @param allowAccounts empty if all are allowed
 * @param weights its {@code TRESBillingWeights}, with memory by the megabyte
 * @param boundsTime whether a job that states no time limit is given one
 * @param boundsMemory whether a job that states no memory is given less than all of its nodes'
 */
public record Partition(
        String name,
        String qos,
        Set<String> allowAccounts,
        Set<String> denyAccounts,
        Map<String, BigDecimal> weights,
        boolean boundsTime,
        boolean boundsMemory,
        PartitionDefaults defaults) {
    /** Whether every job is given whole nodes. */
    public boolean exclusive() {
        return defaults.exclusive();
    }
}
