package hpcbudget.core.policy.resize;

import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.Mode;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * How far the cluster may grow, and when it shrinks and closes. At least one of the two maximums is given.
 *
 * @param workersPerMachine for where there is no cluster to ask
 * @param cancel whether a job that can never fit after a quota error is cancelled, rather than held
 */
public record ResizeRules(
        Mode mode,
        List<String> partitions,
        OptionalInt maxWorkers,
        Optional<Money> maxUsdPerHour,
        OptionalInt workersPerMachine,
        Duration idle,
        boolean cancel,
        Optional<Duration> closeWhenIdleFor,
        Optional<Duration> closeAfter) {

    public static final Duration DEFAULT_IDLE = Duration.ofMinutes(5);

    public ResizeRules in(Mode other) {
        return new ResizeRules(
                other,
                partitions,
                maxWorkers,
                maxUsdPerHour,
                workersPerMachine,
                idle,
                cancel,
                closeWhenIdleFor,
                closeAfter);
    }

    /** Whether the job names one of its partitions. */
    boolean covers(QueuedJob job) {
        return !Collections.disjoint(job.partitions(), partitions);
    }

    /** Why a maximum is refused for machines of one size, with the nearest two that would do. */
    public static Optional<String> notWholeMachines(int workers, int perMachine) {
        int below = workers / perMachine * perMachine;
        return below == workers
                ? Optional.empty()
                : Optional.of(workers + " is not a multiple of the " + perMachine + " workers on a machine; write "
                        + below + " or " + (below + perMachine));
    }
}
