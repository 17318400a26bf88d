package hpcbudget.core.cluster;

import hpcbudget.core.common.ExactMath;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * How Slurm bounds and counts the time of jobs.
 *
 * @param walls the {@code MaxWall} in minutes of each account that has one of its own
 * @param withMemberWalls the accounts in which a user has one, which Slurm uses in place of the account's
 * @param qosWithWalls likewise
 * @param withDefaultTime the partitions that have a {@code DefaultTime}
 * @param overTime for each partition, how far a job may run past its time limit; {@link #UNLIMITED} if there is no end to it
 * @param halfLife of the counters of minutes; zero if they do not decay
 * @param usageReset when the counters are cleared, such as {@code monthly}; empty if never
 */
public record TimeRules(
        Map<String, Long> walls,
        Set<String> withMemberWalls,
        Set<String> qosWithWalls,
        Set<String> withDefaultTime,
        Map<String, Duration> overTime,
        Duration halfLife,
        String usageReset) {
    public static final Duration UNLIMITED = Duration.ofDays(365);

    /** The natural logarithm of 2, in thousandths and rounded up. */
    private static final long LN_2 = 694;

    /** For a simulated cluster, all of whose jobs have time limits and keep to them. */
    public static final TimeRules PLAIN =
            new TimeRules(Map.of(), Set.of(), Set.of(), Set.of(), Map.of(), Duration.ZERO, "");

    /** The most that decay takes off a counter in that time. */
    public long decay(long counted, Duration time) {
        return halfLife.isZero()
                ? 0
                : Math.min(counted, -ExactMath.scale(-counted, LN_2 * time.toSeconds(), 1000 * halfLife.toSeconds()));
    }

    SlurmValue wall(String account) {
        return Optional.ofNullable(walls.get(account)).map(SlurmValue::of).orElse(SlurmValue.UNSET);
    }
}
