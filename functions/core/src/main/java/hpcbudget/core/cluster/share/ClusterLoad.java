package hpcbudget.core.cluster.share;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.SlurmValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A cluster's jobs, by the associations whose limits they count against. */
final class ClusterLoad {
    private final ClusterSnapshot snapshot;
    private final Map<String, List<String>> lineages = new HashMap<>();
    private final Map<String, List<QueuedJob>> running = new HashMap<>();

    ClusterLoad(ClusterSnapshot snapshot) {
        this.snapshot = snapshot;
        snapshot.queue().stream()
                .filter(job -> !job.pending())
                .forEach(job -> associations(job)
                        .forEach(name -> running.computeIfAbsent(name, unused -> new ArrayList<>())
                                .add(job)));
    }

    Stream<String> associations(QueuedJob job) {
        return Stream.concat(
                Stream.of(SlurmTarget.ofUser(job.account(), job.user()).object()),
                lineages.computeIfAbsent(job.account(), snapshot::lineage).stream());
    }

    Stream<QueuedJob> waiting() {
        return snapshot.queue().stream().filter(QueuedJob::eligible);
    }

    /** What running jobs hold of a limit. */
    long held(SlurmTarget target) {
        return running.getOrDefault(target.object(), List.of()).stream()
                .mapToLong(job -> job.weight(target.field()))
                .sum();
    }

    /** What Slurm has already counted against a limit. */
    long counted(SlurmTarget target) {
        return snapshot.counted(target);
    }

    /** {@link Long#MAX_VALUE} if none is set. */
    long limit(SlurmTarget target) {
        return snapshot.valueOf(target).map(SlurmValue::limit).orElse(0L);
    }
}
