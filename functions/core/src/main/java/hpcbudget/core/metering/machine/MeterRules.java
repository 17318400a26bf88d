package hpcbudget.core.metering.machine;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Fleet;
import java.time.Duration;
import java.util.Optional;

/**
 * How much of an empty machine's time its jobs answer for. A time that is not given is the cluster's own.
 *
 * @param boot the longest time before its first job
 * @param idle the longest time after a job
 */
public record MeterRules(Optional<Duration> boot, Optional<Duration> idle) {
    /** For a cluster that does not say. It is ParallelCluster's and PCS's idle time, which is also ample for a boot. */
    private static final Duration USUAL = Duration.ofMinutes(10);

    /** The two times, once the cluster has been asked. */
    public record Margins(Duration boot, Duration idle) {}

    public Margins on(Optional<ClusterSnapshot> cluster) {
        Fleet.PowerSaving own =
                cluster.flatMap(seen -> seen.fleet().powerSaving()).orElse(new Fleet.PowerSaving(USUAL, USUAL));
        return new Margins(boot.orElse(own.boot()), idle.orElse(own.idle()));
    }
}
