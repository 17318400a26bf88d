package hpcbudget.core.metering.job;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.cluster.ClusterId;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.JobPricer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Brings the record of jobs up to date, in pieces of bounded size. Each piece moves the cursor only once it is recorded. */
public final class JobCollector {
    /**
     * Everything from {@code firstDay} up to {@code through} has been recorded.
     *
     * @param readAt when Slurm last answered
     */
    public record Cursor(
            ClusterId cluster,
            LocalDate firstDay,
            Instant through,
            @Nullable Instant readAt) {
        /** Where the next collection starts, if it can read up to the present in one piece. */
        public Optional<Instant> startOfOnlyPiece(Instant now) {
            return Optional.of(through.minus(OVERLAP)).filter(from -> !now.isAfter(from.plus(FIRST_PIECE)));
        }

        /**
         * slurmctld queues its records while slurmdbd is away, and may not have sent them yet when slurmdbd first answers. So the
         * first read after a gap does not settle that gap, and the next cycle reads it again.
         */
        Cursor advancedTo(Instant reached, Instant now) {
            Instant settled = readAt != null && readAt.plus(OVERLAP).isBefore(now) ? readAt : now;
            return new Cursor(cluster, firstDay, Collections.min(List.of(reached, settled)), now);
        }
    }

    /** Records can reach slurmdbd late, so the recent past is read again. */
    private static final Duration OVERLAP = Duration.ofHours(3);

    private static final Duration FIRST_PIECE = Duration.ofDays(2);
    private static final Duration SMALLEST_PIECE = Duration.ofMinutes(5);

    private final JobPricer pricing;
    private final JobSource source;
    private final JobRepository jobs;
    private List<JobAttempt> lastRead = List.of();
    private final Set<String> accountsInDoubt = new TreeSet<>();

    public JobCollector(JobSource source, JobPricer pricing, JobRepository jobs) {
        this.pricing = pricing;
        this.source = source;
        this.jobs = jobs;
    }

    /**
     * Whether it caught up before time ran out.
     *
     * @param cluster one that replaces another is read from the start
     * @param needed the first day that any decision looks at
     */
    public boolean collect(ClusterId cluster, LocalDate needed, Instant now, BooleanSupplier timeIsLeft) {
        if (source.isDump()) {
            return read(Instant.EPOCH, Optional.empty(), now).isPresent();
        }
        Cursor cursor = jobs.cursor()
                .filter(stored -> stored.cluster().equals(cluster) && !needed.isBefore(stored.firstDay()))
                .orElse(new Cursor(cluster, needed, DateRange.startOf(needed), null));
        Instant from = cursor.through().minus(OVERLAP);
        Duration piece = FIRST_PIECE;
        do {
            Optional<Instant> to = Optional.of(from.plus(piece)).filter(now::isAfter);
            Optional<List<JobAttempt>> rows = read(from, to, now);
            if (rows.isEmpty()) {
                piece = smaller(piece, from, now);
                continue;
            }

            from = to.orElse(now);
            jobs.save(cursor.advancedTo(from, now));
            if (to.isEmpty()) {
                return true;
            }
            piece = rows.get().size() < JobSource.MAX_ROWS / 8 ? piece.multipliedBy(4) : piece;
        } while (timeIsLeft.getAsBoolean());
        return false;
    }

    /** The attempts of the last read that are unfinished, or ended after that time. Once it has caught up, no unfinished one is missing. */
    public List<JobAttempt> activeSince(Instant time) {
        Predicate<JobAttempt> active = row -> !row.finished() || row.ended() > time.getEpochSecond();
        Set<JobAttempt.Key> keys =
                lastRead.stream().filter(active).map(JobAttempt::key).collect(toSet());
        return JobAttempt.distinct(lastRead.stream()
                        .filter(row -> keys.contains(row.key()))
                        .toList())
                .stream()
                .filter(active)
                .toList();
    }

    /** The accounts whose use is not known, because the last piece had a job of theirs that was set aside and has not ended. */
    public Set<String> accountsInDoubt() {
        return accountsInDoubt;
    }

    private static Duration smaller(Duration piece, Instant from, Instant now) {
        Duration quarter =
                Collections.min(List.of(piece, Duration.between(from, now))).dividedBy(4);
        if (quarter.compareTo(SMALLEST_PIECE) < 0) {
            throw new UnavailableException("Slurm had more than " + Text.count(JobSource.MAX_ROWS, "job")
                    + " at once at " + from + ", which is more than can be read.");
        }
        return quarter;
    }

    /** Reads one piece and records it. Nothing if it is too large. */
    private Optional<List<JobAttempt>> read(Instant from, Optional<Instant> to, Instant now) {
        List<SetAsideJob> setAside = new ArrayList<>();
        Optional<List<JobAttempt>> piece = source.read(from, to, setAside::add);
        piece.ifPresent(rows -> {
            record(rows);
            jobs.setAside().note(setAside, rows, DateRange.dayOf(now));
        });
        accountsInDoubt.clear();
        setAside.stream().filter(job -> !job.ended()).map(SetAsideJob::account).forEach(accountsInDoubt::add);
        return piece;
    }

    private void record(List<JobAttempt> rows) {
        jobs.admit(rows, source.zone());
        if (source.isDump()) {
            jobs.recordDump(rows, pricing);
        } else {
            jobs.record(rows, pricing);
        }
        lastRead = rows;
    }
}
