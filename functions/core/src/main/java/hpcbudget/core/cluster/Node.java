package hpcbudget.core.cluster;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A compute node, whether or not a machine is running for it.
 *
 * @param declaredCores sockets times cores, as Slurm was told; ParallelCluster declares threads as cores
 */
public record Node(
        String name,
        int cpus,
        int declaredCores,
        long memoryMb,
        long gpus,
        List<String> features,
        List<String> partitions) {
    private static final Pattern INSTANCE_TYPE = Pattern.compile("[a-z][a-z0-9-]*\\.[a-z0-9-]+");

    public boolean ofParallelCluster() {
        return features.contains("static") || features.contains("dynamic");
    }

    /** Empty if it is in none. */
    public String firstPartition() {
        return partitions.isEmpty() ? "" : partitions.get(0);
    }

    /** ParallelCluster lists the type as a feature, unless the compute resource has several. */
    public Optional<String> instanceType() {
        return features.stream()
                .filter(feature ->
                        ofParallelCluster() && INSTANCE_TYPE.matcher(feature).matches())
                .findFirst();
    }
}
