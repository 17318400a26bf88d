package hpcbudget.core.cluster;

/**
 * What Slurm gives a job in a partition, of whatever the job does not ask for. An amount is 0 if there is no such default.
 *
 * @param isDefault whether jobs that name no partition go there
 * @param seconds its {@code DefaultTime}, or else its {@code MaxTime}
 * @param exclusive whether every job gets whole nodes
 */
public record PartitionDefaults(
        String partition,
        boolean isDefault,
        long seconds,
        long megabytesPerCpu,
        long megabytesPerNode,
        long megabytesPerGpu,
        long cpusPerGpu,
        boolean exclusive) {
    public static PartitionDefaults none(String partition) {
        return new PartitionDefaults(partition, false, 0, 0, 0, 0, 0, false);
    }
}
