package hpcbudget.core.cluster.check;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.common.Problem;
import java.util.ArrayList;
import java.util.List;

/** ParallelCluster's defaults leave GPUs and memory out of Slurm's records, so jobs would be charged for their CPUs alone. */
public final class TresAccountingCheck {

    private TresAccountingCheck() {}

    public static List<Problem> in(ClusterSnapshot snapshot) {
        List<Problem> problems = new ArrayList<>();
        if (!snapshot.config().accounted().contains("gres/gpu")
                && snapshot.nodes().stream().anyMatch(node -> node.gpus() > 0)) {
            problems.add(Problem.warning(
                            "slurm/gpus",
                            "GPUs are not accounted",
                            "A job that takes every GPU of a node and one CPU is charged for one CPU.")
                    .withFix(snapshot.config().platform().slurmSettings("AccountingStorageTRES: gres/gpu")));
        }
        if (!snapshot.config().has(SlurmConfig.Feature.SCHEDULES_MEMORY)) {
            problems.add(Problem.warning(
                            "slurm/memory",
                            "Memory is not accounted",
                            "Slurm does not hand out memory, so its records do not say what a job used. Until it does, leave memoryGb out of the node types.")
                    .withFix(snapshot.config().platform().scheduleMemory()));
        }
        return problems;
    }
}
