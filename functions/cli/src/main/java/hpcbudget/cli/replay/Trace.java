package hpcbudget.cli.replay;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.common.Text;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.JobPricer;
import hpcbudget.slurm.sacct.Lines;
import hpcbudget.slurm.sacct.Sacct;
import java.io.Reader;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A history of jobs by account, from the Standard Workload Format or from {@code sacct}. Jobs without cores or run time are dropped. */
public record Trace(SortedMap<String, List<TraceJob>> byAccount) {
    static final long MAX_SECONDS = 20 * 366 * 86_400L;

    public static Trace read(
            Reader text, Sacct sacct, JobPricer pricing, LocalDate today, Consumer<List<Problem>> warnings) {
        Lines lines = new Lines(sacct.file(), text);
        if (!SwfReader.recognises(lines)) {
            return of(sacct.file(), attempts(lines, sacct, pricing, today, warnings), pricing, today);
        }
        Trace trace = new Trace(new TreeMap<>());
        new SwfReader(lines)
                .read(job -> trace.add(
                        job.group(),
                        new TraceJob(
                                job.submit(),
                                job.runTime(),
                                job.timeLimit(),
                                job.cores(),
                                ServiceUnits.of(job.cores()))));
        return trace.checked(sacct.file());
    }

    /** Each attempt of a dump once. One that no rate covers is an error. */
    public static Collection<JobAttempt> attempts(
            Lines lines, Sacct sacct, JobPricer pricing, LocalDate today, Consumer<List<Problem>> warnings) {
        List<JobAttempt> rows = new ArrayList<>();
        Sacct.Outcome outcome = sacct.read(lines, (job, line) -> {
            if (!pricing.total(job, today).priced()) {
                throw lines.error(
                        line,
                        "no rate covers partition " + Text.quote(job.partition())
                                + "; add a node type under rates.nodeTypes");
            }
            rows.add(job);
        });
        warnings.accept(outcome.warnings());
        return JobAttempt.distinct(rows);
    }

    public static Trace of(String file, Collection<JobAttempt> attempts, JobPricer pricing, LocalDate today) {
        Trace trace = new Trace(new TreeMap<>());
        for (JobAttempt job : attempts) {
            ServiceUnits units = pricing.total(job, today).units();
            // A job that ends at once can still be charged a minimum.
            long seconds = units.micros() > 0 ? Math.max(1, job.seconds()) : job.seconds();
            if (seconds > 0 && job.submit() != JobAttempt.UNKNOWN) {
                trace.add(
                        job.account(),
                        new TraceJob(
                                job.submit(),
                                seconds,
                                Math.min(MAX_SECONDS, job.timeLimit()),
                                job.resources().cpus(),
                                units.scaled(3600, seconds),
                                pricing.weightedPerHour(job, today)));
            }
        }
        return trace.checked(file);
    }

    /** How many weeks it takes to hold every submission, counted from the first. */
    public int weeks() {
        LongSummaryStatistics submissions = submissions();
        return Math.toIntExact((submissions.getMax() - submissions.getMin())
                        / Duration.ofDays(7).toSeconds()
                + 1);
    }

    public LongSummaryStatistics submissions() {
        return byAccount.values().stream()
                .flatMap(List::stream)
                .mapToLong(TraceJob::submit)
                .summaryStatistics();
    }

    private Trace checked(String file) {
        if (byAccount.isEmpty()) {
            throw new BadInputException(file + ": it has no job that ran; check that it is the right file");
        }
        if (submissions().getMax() - submissions().getMin() > MAX_SECONDS) {
            throw new BadInputException(file + ": its jobs span more than 20 years; check their submit times");
        }
        return this;
    }

    private void add(String account, TraceJob job) {
        if (job.cpus() > 0 && job.runTime() > 0) {
            byAccount.computeIfAbsent(account, unused -> new ArrayList<>()).add(job);
        }
    }
}
