package hpcbudget.core.metering.rate;

import hpcbudget.core.common.ExactMath;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** When an attempt ran, as far as one row tells. {@code sacct --truncate} cuts an attempt at the edges of the period that was asked for, so each of several dumps can have a part of it.
 *
 * @param end {@link JobAttempt#UNKNOWN} while it runs; a part always has one
 * @param elapsed seconds, without the time for which it was suspended
 */
public record RunTime(long start, long end, long elapsed) {
    /** Periods that end at 23:59:59 leave a second between them, and those that end at 23:59 a minute. */
    private static final long SEAMS = 120;

    private static final Comparator<RunTime> EARLIEST_THEN_LONGEST = Comparator.comparingLong(RunTime::start)
            .thenComparingLong(run -> -run.last())
            .thenComparingLong(run -> -run.elapsed());

    /** The whole of which these are parts. Time that several of them cover counts once, and time that none covers does not count. */
    public static RunTime joining(Collection<RunTime> parts) {
        return parts.stream()
                .sorted(EARLIEST_THEN_LONGEST)
                .reduce(RunTime::extendedBy)
                .orElseThrow();
    }

    public boolean hasEnd() {
        return start != JobAttempt.UNKNOWN && end != JobAttempt.UNKNOWN;
    }

    /** The seconds between its start and its end in which it is not known to have run. */
    public long idle() {
        return end - start - elapsed;
    }

    /** Whether these are different parts of one attempt. A row with no end is only an early look at it, whose start Slurm may still move, unless it starts where a part ends. */
    public boolean isOtherPartThan(RunTime other) {
        return ran()
                && other.ran()
                && (start != other.start || end != other.end)
                && (hasEnd() ? other.hasEnd() || other.start >= end : other.hasEnd() && start >= other.end);
    }

    /** Adds a part to a whole that was joined earlier, and of which it is no longer known where it has gaps. A part inside it counts only if it is the one that was missing. */
    public RunTime with(RunTime part) {
        boolean fillsTheGap = hasEnd()
                && part.hasEnd()
                && part.start > start
                && part.end < end
                && idle() > SEAMS
                && part.elapsed <= idle()
                && idle() - part.elapsed <= SEAMS;
        return fillsTheGap ? new RunTime(start, end, elapsed + part.elapsed) : joining(List.of(this, part));
    }

    /** A job that waited through a whole period has a row there too, in which it did not run. */
    public boolean ran() {
        return start != JobAttempt.UNKNOWN && elapsed > 0;
    }

    private RunTime extendedBy(RunTime later) {
        if (later.last() <= last()) {
            return this;
        }
        long added = later.start >= last()
                ? later.elapsed
                : ExactMath.scale(later.elapsed, later.last() - last(), later.last() - later.start);
        return new RunTime(start, later.end, elapsed + added);
    }

    private long last() {
        return hasEnd() ? Math.max(start, end) : start + elapsed;
    }
}
