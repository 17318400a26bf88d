package hpcbudget.core.cluster;

import java.util.Set;

/**
 * The parts of {@code slurm.conf} that decide whether a limit binds.
 *
 * @param enforce the words of {@code AccountingStorageEnforce}
 */
public record SlurmConfig(String cluster, String version, Set<String> enforce) {
    public boolean enforcesLimits() {
        return enforce.contains("limits");
    }

    /** Without this, any user may name any QOS. */
    public boolean enforcesQos() {
        return enforce.contains("qos");
    }
}
