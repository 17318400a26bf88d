package hpcbudget.core.cluster;

import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The cluster's machines, as they stand.
 *
 * @param counted the nodes that Slurm counts against the ceiling, which leaves out jobs that started while it was not bound
 */
public record Fleet(
        Map<String, Queue> queues,
        List<NodeState> machines,
        List<QuotaError> quotaErrors,
        long counted,
        Optional<PowerSaving> powerSaving) {
    public static final Fleet NONE = new Fleet(Map.of(), List.of(), List.of(), 0);

    /** A fleet whose machines Slurm does not power down. */
    public Fleet(Map<String, Queue> queues, List<NodeState> machines, List<QuotaError> quotaErrors, long counted) {
        this(queues, machines, quotaErrors, counted, Optional.empty());
    }

    /**
     * The longest that Slurm lets a machine be empty.
     *
     * @param boot before its first job: {@code ResumeTimeout}
     * @param idle after a job: {@code SuspendTime}, and then {@code SuspendTimeout}, within which it is shut down
     */
    public record PowerSaving(Duration boot, Duration idle) {}

    /** A partition's state, and the mean CPUs of its nodes, which Slurm gives even where it hides those that are powered down. */
    public record Queue(String state, int meanCpus) {}

    /**
     * A node.
     *
     * @param running whether a machine is up for it, or on its way up
     * @param removable whether it is dynamic, wholly idle, and neither drained nor exempt from power saving
     */
    public record NodeState(Node node, boolean running, int busyCpus, boolean removable, Instant lastBusy) {
        public boolean busy() {
            return busyCpus > 0;
        }
    }

    /** AWS refused a machine for this node because of one of the account's quotas. */
    public record QuotaError(String node, Instant at, Quota quota) {}

    public List<NodeState> in(Collection<String> partitions) {
        return machines.stream()
                .filter(machine -> !Collections.disjoint(machine.node().partitions(), partitions))
                .toList();
    }
}
