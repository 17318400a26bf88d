package hpcbudget.core.cluster;

import java.util.Set;

/**
 * The parts of {@code slurm.conf} that decide whether a limit binds.
 *
 * @param enforce the words of {@code AccountingStorageEnforce}
 * @param accounted the resources of {@code AccountingStorageTRES}
 */
public record SlurmConfig(
        ClusterId cluster,
        Platform platform,
        String version,
        Set<String> enforce,
        Set<String> accounted,
        Set<Feature> features) {
    /** The line of {@code slurm.conf} under which every kind of limit binds. */
    public static final String ENFORCE_ALL = "AccountingStorageEnforce: associations,limits,qos,safe";

    public enum Feature {
        /** Memory is handed out to jobs, so what a job is said to have means something. */
        SCHEDULES_MEMORY,
        /** Without it, Slurm counts no minutes. */
        MULTIFACTOR,
        /** Billing is the largest of the weighted resources, not their sum. */
        MAX_TRES,
        PREEMPTS_BY_QOS,
        WEIGHS_QOS
    }

    public boolean has(Feature feature) {
        return features.contains(feature);
    }

    public boolean enforcesLimits() {
        return enforce.contains("limits");
    }

    /** Without this, any user may name any QOS. */
    public boolean enforcesQos() {
        return enforce.contains("qos");
    }

    /** Without this, a minutes limit kills running jobs. */
    public boolean safe() {
        return enforce.contains("safe");
    }
}
