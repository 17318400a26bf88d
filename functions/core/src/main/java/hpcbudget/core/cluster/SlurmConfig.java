package hpcbudget.core.cluster;

import java.util.Set;

/**
 * The parts of {@code slurm.conf} that decide whether a limit binds.
 *
 * @param enforce the words of {@code AccountingStorageEnforce}
 * @param accounted the resources of {@code AccountingStorageTRES}
 * @param schedulesMemory whether memory is handed out to jobs, so that what a job is said to have means something
 */
public record SlurmConfig(
        String cluster, String version, Set<String> enforce, Set<String> accounted, boolean schedulesMemory) {
    public boolean enforcesLimits() {
        return enforce.contains("limits");
    }

    /** Without this, any user may name any QOS. */
    public boolean enforcesQos() {
        return enforce.contains("qos");
    }
}
