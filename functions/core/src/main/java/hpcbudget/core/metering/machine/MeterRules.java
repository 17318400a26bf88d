package hpcbudget.core.metering.machine;

import hpcbudget.core.cluster.ClusterSnapshot;
import java.time.Duration;
import java.util.Optional;

/**
 * How much of an empty machine's time its jobs answer for. A time that is not given is the cluster's own.
 *
 * @param boot the longest time before its first job
 * @param idle the longest time after a job
 */
public record MeterRules(Optional<Duration> boot, Optional<Duration> idle) {
    /** ParallelCluster's and PCS's idle time, which is also ample for a boot. */
    private static final Duration USUAL = Duration.ofMinutes(10);

    /** The two times, once the cluster has been asked. */
    public record Margins(Duration boot, Duration idle) {}

    public Margins on(Optional<ClusterSnapshot> cluster) {
        return new Margins(boot.orElse(USUAL), idle.orElse(USUAL));
    }
}
