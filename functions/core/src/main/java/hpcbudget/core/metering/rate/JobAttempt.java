package hpcbudget.core.metering.rate;

import hpcbudget.core.common.ExactMath;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * One run of a job, as one row of {@code sacct}. A job that is requeued or resized has several. Times are seconds since
 * the epoch, and {@link #UNKNOWN} where the row has none.
 *
 * @param rawId the number that tells array tasks and heterogeneous components apart
 * @param id the job as users know it, such as {@code 5_1}
 * @param elapsed seconds, without the time for which it was suspended
 * @param timeLimit the seconds that it asked for
 */
public record JobAttempt(
        String cluster,
        String rawId,
        String id,
        String account,
        String user,
        String partition,
        String qos,
        String state,
        long submit,
        long start,
        long end,
        long elapsed,
        long timeLimit,
        Resources resources,
        String nodeList) {
    public static final long UNKNOWN = -1;

    /** From submission to end. Anything longer is taken for damage, which also keeps the weeks of a day's jobs within one commit. */
    public static final long MAX_SECONDS = 600 * 86_400L;

    /** Which of two rows of one read stands for an attempt. The last step only makes the choice independent of their order. */
    public static final Comparator<JobAttempt> PRECEDENCE = Comparator.comparing(JobAttempt::finished)
            .thenComparingLong(JobAttempt::elapsed)
            .thenComparing(JobAttempt::toString);

    private static final Set<String> UNFINISHED =
            Set.of("PENDING", "RUNNING", "SUSPENDED", "CONFIGURING", "COMPLETING");
    private static final Set<String> INTERRUPTED = Set.of("REQUEUED", "RESIZING", "PREEMPTED", "NODE_FAIL");
    private static final long DAY = 86_400;

    /** What makes two rows the same attempt. The cluster is left out, because a dump may or may not name it. */
    public record Key(String rawId, long time) {}

    /** The seconds that it ran on one UTC day. */
    public record Stretch(LocalDate day, long seconds) {}

    /** A job that has only been thought of, and that runs for all the time that it asks for. */
    public static JobAttempt planned(String partition, Resources resources, long seconds) {
        return new JobAttempt(
                "", "0", "0", "", "", partition, "", "", UNKNOWN, UNKNOWN, UNKNOWN, seconds, seconds, resources, "");
    }

    /** Ids are reused, so the time of submission is part of the key; a dump without it makes do with what it has. */
    public Key key() {
        return new Key(
                rawId, submit != UNKNOWN ? submit : start != UNKNOWN ? start : interrupted() ? elapsed : UNKNOWN);
    }

    /** The day that never changes for this attempt, and under which it is therefore filed. */
    public LocalDate filedUnder() {
        return dayOf(submit != UNKNOWN ? submit : start);
    }

    public boolean finished() {
        return state.isEmpty() ? end != UNKNOWN : !UNFINISHED.contains(state);
    }

    /** Whether another attempt of the same job may follow. */
    public boolean interrupted() {
        return INTERRUPTED.contains(state);
    }

    /** A Spot interruption looks the same to Slurm. */
    public boolean lostItsNode() {
        return state.equals("NODE_FAIL");
    }

    /** Slurm 22.05 gives a resized job's second row the first row's start, and counts that time again. */
    public long seconds() {
        return start == UNKNOWN ? elapsed : Math.max(0, elapsed - (began() - start));
    }

    public long began() {
        return Math.max(start, submit);
    }

    public long ended() {
        return Math.max(end, began() + seconds());
    }

    /** Its seconds, spread evenly from start to end. */
    public List<Stretch> byDay() {
        List<Stretch> stretches = new ArrayList<>();
        long given = 0;
        for (long midnight = began() / DAY * DAY; given < seconds(); midnight += DAY) {
            long through = ExactMath.scale(seconds(), Math.min(ended(), midnight + DAY) - began(), ended() - began());
            if (through > given) {
                stretches.add(new Stretch(dayOf(midnight), through - given));
            }
            given = through;
        }
        return stretches;
    }

    public static LocalDate dayOf(long second) {
        return LocalDate.ofEpochDay(Math.floorDiv(second, DAY));
    }
}
