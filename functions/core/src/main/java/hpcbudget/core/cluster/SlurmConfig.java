package hpcbudget.core.cluster;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.common.Text;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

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
        Set<String> priorityFlags,
        Set<Feature> features) {
    /** Slurm always accounts for these, and adds the last two to {@code gres/gpu} by itself. */
    private static final Set<String> IMPLIED_RESOURCES = Set.of(
            "cpu", "mem", "energy", "node", "billing", "fs/disk", "vmem", "pages", "gres/gpumem", "gres/gpuutil");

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

    public boolean accountsGpus() {
        return accounted.contains(Tres.GPU);
    }

    public String describe(Fix fix) {
        return platform.describe(fix);
    }

    /** What keeps a command of {@code sacctmgr} to this cluster, with a blank before it. */
    public String onCluster() {
        return " cluster=" + Text.shellWord(cluster.name());
    }

    /** The text to paste that puts accounts, with commas between them, under another. */
    public String describeMove(String accounts, String parent) {
        return describe(Fix.of(Remedy.MOVE_ACCOUNT)
                .command("sacctmgr -i modify account where name=" + accounts + onCluster() + " set parent="
                        + Text.shellWord(parent)));
    }

    /** Adds words to {@code AccountingStorageEnforce}. Here and below, what the setting has now is kept. */
    public Fix enforcing(Fix fix, String... words) {
        return fix.setting("AccountingStorageEnforce", commas(enforce.stream(), words));
    }

    /** Slurm will not start with a weight for GPUs, and refuses a limit on them, unless it accounts for them. */
    public Fix accountingGpus(Fix fix) {
        return accountsGpus()
                ? fix
                : fix.setting(
                        "AccountingStorageTRES",
                        commas(accounted.stream().filter(name -> !IMPLIED_RESOURCES.contains(name)), Tres.GPU));
    }

    public Fix multifactor(Fix fix) {
        return has(Feature.MULTIFACTOR) ? fix : fix.setting("PriorityType", "priority/multifactor");
    }

    public Fix billingTheLargest(Fix fix) {
        return fix.setting(
                "PriorityFlags",
                commas(priorityFlags.stream().filter(flag -> !flag.startsWith("max_tres")), "max_tres")
                        .toUpperCase(Locale.ROOT));
    }

    private static String commas(Stream<String> present, String... added) {
        return Stream.concat(present, Stream.of(added)).distinct().sorted().collect(joining(","));
    }
}
