package hpcbudget.core.metering.job;

import static java.util.stream.Collectors.toCollection;

import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.JobPricer;
import hpcbudget.core.metering.rate.UsageLine;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Records attempts, replacing rows by key. A part and the totals that it changes are one commit, so recording anything again is harmless. */
public final class JobRepository {

    private final StoreSession session;
    private final JobPricer pricing;

    public JobRepository(StoreSession session, JobPricer pricing) {
        this.session = session;
        this.pricing = pricing;
    }

    /** The rows of one read. They replace what earlier reads said, except that a running row never replaces a finished one. */
    public void record(List<JobAttempt> rows) {
        Map<LocalDate, Map<JobAttempt.Key, JobAttempt>> byDay = new TreeMap<>();
        for (JobAttempt row : rows) {
            if (row.start() != JobAttempt.UNKNOWN || (row.finished() && row.submit() != JobAttempt.UNKNOWN)) {
                byDay.computeIfAbsent(row.filedUnder(), unused -> new LinkedHashMap<>())
                        .merge(row.key(), row, BinaryOperator.maxBy(JobAttempt.PRECEDENCE));
            }
        }
        byDay.forEach((day, attempts) ->
                JobShard.route(session, day, attempts).forEach((part, routed) -> update(part, routed, false)));
    }

    /** Prices the jobs that had no rate, if the rates have changed, and says which partitions still lack one. */
    public SortedSet<String> priceWhatHadNoRate() {
        session.all(JobShard.UNPRICED).forEach((name, unpriced) -> {
            if (!unpriced.rates().equals(pricing.rates().types())) {
                update(JobShard.named(name), Map.of(), true);
            }
        });
        return session.all(JobShard.UNPRICED).values().stream()
                .flatMap(unpriced -> unpriced.partitions().stream())
                .collect(toCollection(TreeSet::new));
    }

    private void update(JobShard part, Map<JobAttempt.Key, JobAttempt> rows, boolean evenIfUnchanged) {
        Map<JobAttempt.Key, ChargedJob> jobs = new LinkedHashMap<>();
        part.read(session).forEach(job -> jobs.put(job.attempt().key(), job));
        List<JobAttempt> news = rows.values().stream()
                .filter(row -> replaces(row, jobs.get(row.key())))
                .toList();
        if (news.isEmpty() && !evenIfUnchanged) {
            return;
        }
        List<JobAttempt> unpriced = jobs.values().stream()
                .filter(job -> !job.total().priced())
                .map(ChargedJob::attempt)
                .toList();
        List<UsageLine> removed = new ArrayList<>();
        List<UsageLine> added = new ArrayList<>();
        for (JobAttempt attempt :
                Stream.concat(unpriced.stream(), news.stream()).toList()) {
            ChargedJob after = new ChargedJob(attempt, pricing.lines(attempt));
            ChargedJob before = jobs.put(attempt.key(), after);
            removed.addAll(before == null ? List.of() : before.lines());
            added.addAll(after.lines());
        }
        List<Write> writes = new ArrayList<>(part.holding(
                session, jobs.values(), rows.keySet(), pricing.rates().types()));
        writes.addAll(WeeklyUsage.replacing(session, removed, added));
        session.commit(writes);
    }

    private static boolean replaces(JobAttempt row, @Nullable ChargedJob known) {
        return known == null
                || (!row.equals(known.attempt())
                        && (row.finished() || !known.attempt().finished()));
    }
}
