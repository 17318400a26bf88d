package hpcbudget.core.metering.rate;

import hpcbudget.core.common.ClusterKey;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.ExactMath;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
    private static final Comparator<JobAttempt> PRECEDENCE = Comparator.comparing(JobAttempt::finished)
            .thenComparingLong(JobAttempt::elapsed)
            .thenComparing(JobAttempt::toString);

    private static final Set<String> UNFINISHED =
            Set.of("PENDING", "EXPEDITING", "RUNNING", "SUSPENDED", "CONFIGURING", "COMPLETING");
    private static final Set<String> INTERRUPTED = Set.of("REQUEUED", "RESIZING", "PREEMPTED", "NODE_FAIL");
    private static final Set<String> EXITED = Set.of("COMPLETED", "FAILED", "OUT_OF_MEMORY");
    private static final long DAY = 86_400;

    /** What makes two rows the same attempt. Slurm's name for the cluster is left out, because a dump may or may not give it. */
    public record Key(String rawId, long time) {}

    /** The seconds that it ran on one UTC day. */
    public record Stretch(LocalDate day, long seconds) {}

    /** A job that has only been thought of, and that runs for all the time that it asks for. */
    public static JobAttempt planned(String partition, String qos, Resources resources, long seconds) {
        return new JobAttempt(
                "", "0", "0", "", "", partition, qos, "", UNKNOWN, UNKNOWN, UNKNOWN, seconds, seconds, resources, "");
    }

    /** Ids are reused, so the time of submission is part of the key; a dump without it makes do with what it has. */
    public Key key() {
        return new Key(
                rawId + clusterKey().suffix(),
                submit != UNKNOWN ? submit : start != UNKNOWN ? start : interrupted() ? elapsed : UNKNOWN);
    }

    /** One for each attempt that these rows of one read tell of. */
    public static Collection<JobAttempt> distinct(Collection<JobAttempt> rows) {
        Map<Key, JobAttempt> attempts = new LinkedHashMap<>();
        Map<Key, List<JobAttempt>> repeated = new HashMap<>();
        for (JobAttempt row : rows) {
            JobAttempt first = attempts.putIfAbsent(row.key(), row);
            if (first != null) {
                repeated.computeIfAbsent(row.key(), unused -> new ArrayList<>(List.of(first)))
                        .add(row);
            }
        }
        repeated.forEach((key, own) -> attempts.put(key, joining(own)));
        return attempts.values();
    }

    private static JobAttempt joining(List<JobAttempt> rows) {
        List<RunTime> runs = rows.stream().map(JobAttempt::runTime).distinct().toList();
        List<RunTime> parts = runs.stream()
                .filter(run -> runs.stream().anyMatch(run::isOtherPartThan))
                .toList();
        JobAttempt furthest = Collections.max(rows, PRECEDENCE);
        return parts.isEmpty() ? furthest : furthest.during(RunTime.joining(parts));
    }

    /** The attempt once a later read has given this row. That replaces it, but a running row never replaces a finished one. */
    public JobAttempt replacedBy(JobAttempt row) {
        return finished() && !row.finished() ? this : row;
    }

    /** The same for a row of a dump, which may be only a part of the attempt, or of a period through which it waited. */
    public JobAttempt extendedBy(JobAttempt row) {
        if (runTime().isOtherPartThan(row.runTime())) {
            return replacedBy(row).during(runTime().with(row.runTime()));
        }
        return runTime().hasEnd() && runTime().ran() && row.state.equals("PENDING") ? this : replacedBy(row);
    }

    public RunTime runTime() {
        return new RunTime(start, end, elapsed);
    }

    JobAttempt during(RunTime run) {
        return new JobAttempt(
                cluster,
                rawId,
                id,
                account,
                user,
                partition,
                qos,
                state,
                submit,
                run.start(),
                run.end(),
                run.elapsed(),
                timeLimit,
                resources,
                nodeList);
    }

    /** The day that never changes for this attempt, and under which it is therefore filed. */
    public LocalDate filedUnder() {
        return DateRange.dayOf(submit != UNKNOWN ? submit : start);
    }

    /** As it is recorded for one of the site's clusters. For any but the first, that cluster's key follows Slurm's name. */
    public JobAttempt on(ClusterKey key) {
        return key.equals(clusterKey())
                ? this
                : new JobAttempt(
                        slurmCluster() + key.suffix(),
                        rawId,
                        id,
                        account,
                        user,
                        partition,
                        qos,
                        state,
                        submit,
                        start,
                        end,
                        elapsed,
                        timeLimit,
                        resources,
                        nodeList);
    }

    public ClusterKey clusterKey() {
        return ClusterKey.of(cluster);
    }

    /** Empty if a dump did not give it. */
    public String slurmCluster() {
        return ClusterKey.stripped(cluster);
    }

    /** What an export calls its cluster. */
    public String clusterName() {
        return clusterKey().equals(ClusterKey.FIRST) ? cluster : clusterKey().name();
    }

    public boolean finished() {
        return state.isEmpty() ? end != UNKNOWN : !UNFINISHED.contains(state);
    }

    /** A job that exits within a second has no elapsed time, though it was given its nodes. */
    public boolean ran() {
        return seconds() > 0 || (EXITED.contains(state) && resources.cpus() > 0 && !nodeList.startsWith("None assi"));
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
        if (seconds() > 0 && ended() <= (began() / DAY + 1) * DAY) {
            return List.of(new Stretch(DateRange.dayOf(began()), seconds()));
        }
        List<Stretch> stretches = new ArrayList<>();
        long given = 0;
        for (long midnight = began() / DAY * DAY; given < seconds(); midnight += DAY) {
            long through = ExactMath.scale(seconds(), Math.min(ended(), midnight + DAY) - began(), ended() - began());
            if (through > given) {
                stretches.add(new Stretch(DateRange.dayOf(midnight), through - given));
            }
            given = through;
        }
        return stretches;
    }
}
