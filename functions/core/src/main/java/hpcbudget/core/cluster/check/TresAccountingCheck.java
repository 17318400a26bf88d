package hpcbudget.core.cluster.check;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Fix;
import hpcbudget.core.cluster.Partition;
import hpcbudget.core.cluster.Remedy;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** ParallelCluster's defaults leave GPUs and memory out of Slurm's records, so jobs would be charged for their CPUs alone. */
public final class TresAccountingCheck {
    private TresAccountingCheck() {}

    public static List<Problem> in(ClusterSnapshot snapshot) {
        SlurmConfig config = snapshot.config();
        List<Problem> problems = new ArrayList<>();
        if (!config.accountsGpus() && snapshot.nodes().stream().anyMatch(node -> node.gpus() > 0)) {
            problems.add(Problem.warning(
                            "slurm/gpus",
                            "GPUs are not accounted",
                            "A job that takes every GPU of a node and one CPU is charged for one CPU.")
                    .withFix(config.describe(config.accountingGpus(Fix.of(Remedy.ACCOUNT_GPUS)))));
        }
        Fix defaults = withDefaultMemory(snapshot, Fix.of(Remedy.DEFAULT_MEMORY));
        if (!config.has(SlurmConfig.Feature.SCHEDULES_MEMORY)) {
            problems.add(Problem.warning(
                            "slurm/memory",
                            "Memory is not accounted",
                            "Slurm does not hand out memory, so its records do not say what a job used. Until it does, leave memoryGb out of the node types.")
                    .withFix(config.describe(withDefaultMemory(
                            snapshot,
                            Fix.of(Remedy.SCHEDULE_MEMORY).setting("SelectTypeParameters", "CR_CPU_Memory")))));
        } else if (!defaults.partitions().isEmpty()) {
            problems.add(Problem.warning(
                            "slurm/default-memory",
                            "A job that names no memory takes a whole node",
                            "There is no DefMemPerCPU for "
                                    + Text.list(defaults.partitions().keySet())
                                    + ", so such a job is given all of a node's memory, runs there alone, and can be charged for all of it.")
                    .withFix(config.describe(defaults)));
        }
        return problems;
    }

    /** A CPU's share of the memory of the partition's leanest node, so that one job for each CPU still fits everywhere. */
    private static Fix withDefaultMemory(ClusterSnapshot snapshot, Fix start) {
        Fix fix = start;
        for (Partition partition : snapshot.partitions()) {
            OptionalLong share = snapshot.nodesOf(partition).stream()
                    .mapToLong(node -> node.memoryMb() / Math.max(1, node.cpus()))
                    .min();
            if (!partition.boundsMemory() && !partition.exclusive() && share.isPresent()) {
                fix = fix.partition(partition.name(), "DefMemPerCPU", Long.toString(Math.max(1, share.getAsLong())));
            }
        }
        return fix;
    }
}
