package hpcbudget.core.report.view;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.cluster.ClusterSize;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Partition;
import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.policy.resize.ResizeDecision;
import hpcbudget.core.report.status.Explanation;
import hpcbudget.core.report.status.HeldJobs;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;

/** Why resizing holds a job back, if it does. */
public final class CeilingHoldReasons {
    private static final String RESET = "an administrator, with hpcbudget resize reset";
    private static final String RAISE = "an administrator, by raising the ceiling or with hpcbudget resize reset";

    private CeilingHoldReasons() {}

    public static Optional<HeldJobs.Waiting> of(QueuedJob job, ClusterSnapshot cluster, ResizeDecision resizing) {
        Set<String> bound = cluster.partitions().stream()
                .filter(partition -> partition.qos().equals(cluster.headNode().ceiling()))
                .map(Partition::name)
                .collect(toSet());
        if (resizing.state().holds(job)) {
            return Optional.of(HeldJobs.Waiting.of(
                    job,
                    false,
                    new Explanation(
                            "an AWS quota has lowered the size of its partition",
                            "when there is room, or the quota has been raised",
                            RESET)));
        }
        if (resizing.state().closed() && job.reason().equals("PartitionDown") && bound.containsAll(job.partitions())) {
            return Optional.of(HeldJobs.Waiting.of(
                    job,
                    false,
                    new Explanation("the termination policy has closed the cluster", "when it is reopened", RESET)));
        }
        long workers = resizing.size().map(ClusterSize::maxWorkers).orElse(Long.MAX_VALUE);
        if (job.cpus() > workers && bound.containsAll(job.partitions())) {
            return Optional.of(HeldJobs.Waiting.of(
                    job,
                    true,
                    new Explanation(
                            "the cluster's ceiling allows " + workers + " CPUs at once",
                            "when the ceiling is raised",
                            RAISE)));
        }
        return job.reason().matches("QOSGrpNodeLimit|BadConstraints") && !Collections.disjoint(bound, job.partitions())
                ? Optional.of(HeldJobs.Waiting.of(
                        job, false, new Explanation("the cluster is at its ceiling", "as running jobs end", RAISE)))
                : Optional.empty();
    }
}
