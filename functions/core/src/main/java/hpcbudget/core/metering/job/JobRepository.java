package hpcbudget.core.metering.job;

import static java.util.stream.Collectors.toCollection;

import hpcbudget.core.cluster.ClusterId;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.ValidCheckpointRepository;
import hpcbudget.core.metering.ValidMeterRepository;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.JobPricer;
import hpcbudget.core.metering.rate.UsageLine;
import hpcbudget.core.store.ClusterSession;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Records attempts, replacing rows by key. A shard and the totals that it changes are one commit, so recording anything again is harmless. */
public final class JobRepository {

    private static final RecordType<JobCollector.Cursor> CURSOR =
            new RecordType<>("job-cursor", JobCollector.Cursor.class).perCluster();
    private static final RecordType<JobKeyScheme> KEY_SCHEME =
            new RecordType<>("job-keying", JobKeyScheme.class).perCluster();

    private final StoreSession session;
    private final JobShardRepository shards;
    private final MemberUsageChanges byUser;

    public JobRepository(StoreSession session) {
        this(session, new MemberUsageChanges());
    }

    /** It notes there what the jobs that it records change. */
    public JobRepository(StoreSession session, MemberUsageChanges byUser) {
        this.byUser = byUser;
        this.session = session;
        this.shards = new JobShardRepository(session);
    }

    /** The whole day. One query finds its shards, so that a reader with no lease misses no job that a cycle moves between them. */
    public JobDay day(LocalDate day) {
        return new JobDay(day, jobs(JobShardRepository.JOBS, DateRange.of(day)));
    }

    /** Visits the jobs that ran on any of those days. Only one day's jobs are in memory at a time. */
    public void visit(DateRange days, Consumer<ChargedJob> visitor) {
        for (LocalDate day : shards.filedWithJobsOn(days)) {
            day(day).jobs().stream()
                    .filter(job -> job.lines().stream().anyMatch(line -> days.contains(line.day())))
                    .forEach(visitor);
        }
    }

    /** As {@link #visit}, with the jobs that took no time, and those whose boot or idle time may fall on those days. */
    public void visitWithMargins(DateRange days, Consumer<ChargedJob> visitor) {
        DateRange wider = new DateRange(days.first().minusDays(1), days.last().plusDays(1));
        for (LocalDate day : shards.filedWithJobsOn(wider)) {
            day(day).jobs().stream()
                    .filter(job -> job.attempt().start() != JobAttempt.UNKNOWN
                            && daysOf(job.attempt()).overlaps(wider))
                    .forEach(visitor);
        }
    }

    private static DateRange daysOf(JobAttempt job) {
        return new DateRange(DateRange.dayOf(job.began()), DateRange.dayOf(job.ended()));
    }

    /** Visits the jobs that ran on any of those days, and whichever are stored with them. It opens less than {@link #visit}, but needs the lease. */
    public void visitShardsOn(DateRange days, Consumer<ChargedJob> visitor) {
        shards.withJobsOn(days).forEach(jobs -> jobs.forEach(visitor));
    }

    /** The days under which the jobs that ran on any of these are filed. */
    public SortedSet<LocalDate> filedWithJobsOn(SortedSet<LocalDate> days) {
        return shards.filedWithJobsOn(days);
    }

    /** The attempts that were submitted on those days, and lost their nodes. */
    public List<ChargedJob> nodeFailures(DateRange days) {
        return jobs(JobShardRepository.NODE_FAILURES, days);
    }

    public SetAsideJobRepository setAside() {
        return new SetAsideJobRepository(session);
    }

    /** Has the next cycle read the jobs from the start, which counts none twice. */
    public void readAgain() {
        session.commit(List.of(CURSOR.delete()));
    }

    /** The cluster from which jobs were last read, if they did not come from a dump. */
    public Optional<ClusterId> cluster() {
        return cursor().map(JobCollector.Cursor::cluster);
    }

    public Optional<JobCollector.Cursor> cursor() {
        return CURSOR.read(session);
    }

    void save(JobCollector.Cursor cursor) {
        session.commit(List.of(CURSOR.put(cursor)));
    }

    /** Notes how these rows are keyed, or refuses them. */
    void admit(List<JobAttempt> rows, Optional<ZoneId> zone) {
        JobKeyScheme before = KEY_SCHEME.read(session).orElse(new JobKeyScheme(List.of()));
        JobKeyScheme after = before.admitting(rows, zone);
        if (!after.equals(before)) {
            session.commit(List.of(KEY_SCHEME.put(after)));
        }
    }

    /** The rows of one read. They replace what earlier reads said, except that a running row never replaces a finished one. */
    public void record(List<JobAttempt> rows, JobPricer pricing) {
        record(rows, pricing, JobAttempt::replacedBy);
    }

    /** The same for a dump, in which a row that covers other times than the recorded one adds to it. */
    public void recordDump(List<JobAttempt> rows, JobPricer pricing) {
        record(rows, pricing, JobAttempt::extendedBy);
    }

    private void record(List<JobAttempt> rows, JobPricer pricing, BinaryOperator<JobAttempt> merge) {
        Map<LocalDate, Map<JobAttempt.Key, JobAttempt>> byDay = new TreeMap<>();
        List<JobAttempt> dated = rows.stream()
                .filter(row ->
                        row.start() != JobAttempt.UNKNOWN || (row.finished() && row.submit() != JobAttempt.UNKNOWN))
                .map(row -> row.on(ClusterSession.clusterOf(session)))
                .toList();
        for (JobAttempt attempt : JobAttempt.distinct(dated)) {
            byDay.computeIfAbsent(attempt.filedUnder(), unused -> new LinkedHashMap<>())
                    .put(attempt.key(), attempt);
        }
        byDay.forEach((day, attempts) ->
                shards.route(day, attempts).forEach((shard, routed) -> update(shard, routed, pricing, merge)));
    }

    /** Prices the jobs that had no rate, if the rates have changed, and says which partitions still lack one. */
    public SortedSet<String> priceWhatHadNoRate(JobPricer pricing) {
        session.all(JobShardRepository.UNPRICED).forEach((name, unpriced) -> {
            if (!unpriced.rates().equals(pricing.rates().types())) {
                JobShard shard = JobShard.named(name);
                charge(shard, byKey(shard), List.of(), Set.of(), pricing);
            }
        });
        return session.all(JobShardRepository.UNPRICED).values().stream()
                .flatMap(unpriced -> unpriced.partitions().stream())
                .collect(toCollection(TreeSet::new));
    }

    private void update(
            JobShard shard, Map<JobAttempt.Key, JobAttempt> rows, JobPricer pricing, BinaryOperator<JobAttempt> merge) {
        Map<JobAttempt.Key, ChargedJob> jobs = byKey(shard);
        List<JobAttempt> news = rows.values().stream()
                .flatMap(row -> change(row, jobs.get(row.key()), merge).stream())
                .toList();
        if (!news.isEmpty()) {
            charge(shard, jobs, news, rows.keySet(), pricing);
        }
    }

    private Map<JobAttempt.Key, ChargedJob> byKey(JobShard shard) {
        Map<JobAttempt.Key, ChargedJob> jobs = new LinkedHashMap<>();
        shards.read(shard).forEach(job -> jobs.put(job.attempt().key(), job));
        return jobs;
    }

    /** Prices the new attempts and those that had no rate, and commits them with the totals that they change. */
    private void charge(
            JobShard shard,
            Map<JobAttempt.Key, ChargedJob> jobs,
            List<JobAttempt> news,
            Set<JobAttempt.Key> lately,
            JobPricer pricing) {
        List<JobAttempt> unpriced = jobs.values().stream()
                .filter(job -> !job.total().priced())
                .map(ChargedJob::attempt)
                .toList();
        List<UsageLine> removed = new ArrayList<>();
        List<UsageLine> added = new ArrayList<>();
        List<ValidMeterRepository.Change> changes = new ArrayList<>();
        for (JobAttempt attempt :
                Stream.concat(unpriced.stream(), news.stream()).toList()) {
            ChargedJob after = new ChargedJob(attempt, pricing.lines(attempt));
            ChargedJob before = jobs.put(attempt.key(), after);
            removed.addAll(before == null ? List.of() : before.lines());
            added.addAll(after.lines());
            byUser.note(before, after);
            if (before != null && !JobOwner.of(before.attempt()).equals(JobOwner.of(attempt))) {
                forgetOwners(before);
            }
            after.changeFrom(before).ifPresent(changes::add);
        }
        new ValidMeterRepository(session).invalidate(changes);
        List<Write> writes = new ArrayList<>(
                shards.replacing(shard, jobs.values(), lately, pricing.rates().types()));
        writes.addAll(new UsageRepository(session).replacing(removed, added));
        session.commit(writes);
    }

    /** A job that turns out to be another user's leaves its account's totals as they were, so nothing else would show the change. */
    private void forgetOwners(ChargedJob job) {
        for (UsageLine line : job.lines()) {
            new ValidCheckpointRepository(session).invalidate(line.day());
            new MemberUsageRepository(session, byUser).invalidate(line.day());
        }
    }

    private static Optional<JobAttempt> change(
            JobAttempt row, @Nullable ChargedJob known, BinaryOperator<JobAttempt> merge) {
        return known == null
                ? Optional.of(row)
                : Optional.of(merge.apply(known.attempt(), row)).filter(after -> !after.equals(known.attempt()));
    }

    private List<ChargedJob> jobs(RecordType<JobDay> type, DateRange days) {
        return session.days(type, days).values().stream()
                .flatMap(shard -> shard.jobs().stream())
                .toList();
    }
}
