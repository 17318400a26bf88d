package hpcbudget.core.cluster;

import java.util.Collection;

/** What depends on the software that manages a cluster, as opposed to Slurm itself. */
public interface Platform {
    /** How an administrator sets lines of {@code slurm.conf}, each given as {@code Key: value}. */
    String slurmSettings(String... settings);

    /** How an administrator gives partitions a setting, given as {@code Key: value}. */
    String partitionSetting(Collection<String> partitions, String setting);

    /** Where settings go, and how they take effect, as a comment. */
    String howToApply();

    /** How an administrator makes Slurm hand out memory. */
    String scheduleMemory();
}
