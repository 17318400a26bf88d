package hpcbudget.core.metering.job;

import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toCollection;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.NodeType;
import hpcbudget.core.metering.rate.UsageLine;
import hpcbudget.core.store.ExportQueue;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Keeps the shards of each day's jobs, with the indexes that say which of them a question needs. */
record JobShardRepository(StoreSession session) {
    static final RecordType<JobDay> JOBS = new RecordType<>("jobs", JobDay.class, true).perCluster();

    /** Copies of the attempts that lost their nodes, so that they can be refunded without opening every shard. */
    static final RecordType<JobDay> NODE_FAILURES = new RecordType<>("job-failures", JobDay.class).perCluster();

    /** A day with fewer jobs than this has only its open shard. */
    static final int SMALLEST_BATCH = 2_000;

    static final RecordType<JobShard.Unpriced> UNPRICED =
            new RecordType<>("jobs-unpriced", JobShard.Unpriced.class).perCluster();

    private static final RecordType<JobShard.Contents> CONTENTS =
            new RecordType<>("job-parts", JobShard.Contents.class, true).perCluster();

    private static final RecordType<JobShard.Span> SPANS =
            new RecordType<>("job-spans", JobShard.Span.class).perCluster();

    /** The days under which jobs that ran on any of these are filed. */
    SortedSet<LocalDate> filedWithJobsOn(DateRange days) {
        return namesWithJobsOn(days).map(name -> JobShard.named(name).day()).collect(toCollection(TreeSet::new));
    }

    SortedSet<LocalDate> filedWithJobsOn(SortedSet<LocalDate> days) {
        return session.all(SPANS).entrySet().stream()
                .filter(span -> !days.subSet(
                                span.getValue().days().first(),
                                span.getValue().days().last().plusDays(1))
                        .isEmpty())
                .map(span -> JobShard.named(span.getKey()).day())
                .collect(toCollection(TreeSet::new));
    }

    /** The shards with jobs that ran on any of those days, of every cluster, and the open shards of those days, whose jobs may have taken no time. */
    Stream<List<ChargedJob>> withJobsOn(DateRange days) {
        return Stream.concat(namesWithJobsOn(days), days.days().stream().map(LocalDate::toString))
                .collect(toCollection(TreeSet::new))
                .stream()
                .map(key -> session.get(JOBS, key).map(JobDay::jobs).orElse(List.of()));
    }

    private Stream<String> namesWithJobsOn(DateRange days) {
        return session.all(SPANS).entrySet().stream()
                .filter(span -> span.getValue().days().overlaps(days))
                .map(Map.Entry::getKey);
    }

    List<ChargedJob> read(JobShard shard) {
        return session.get(JOBS, shard.name()).map(JobDay::jobs).orElse(List.of());
    }

    /**
     * The writes that make these the shard's jobs, or move some of them to a new closed shard.
     *
     * @param lately the keys that the last read gave, which the next may well give again
     */
    List<Write> replacing(
            JobShard shard, Collection<ChargedJob> jobs, Set<JobAttempt.Key> lately, List<NodeType> rates) {
        LocalDate day = shard.day();
        boolean ended = jobs.stream().allMatch(job -> job.attempt().finished());
        List<Write> writes = new ArrayList<>();
        writes.add((ended ? ExportQueue.ENDED_JOBS : ExportQueue.RUNNING_JOBS).add(day));
        Map<Boolean, List<ChargedJob>> byQuiet = jobs.stream()
                .collect(partitioningBy(job -> job.attempt().finished()
                        && !lately.contains(job.attempt().key())));
        List<ChargedJob> quiet = byQuiet.getOrDefault(true, List.of());
        if (shard.number() > 0 || quiet.size() < SMALLEST_BATCH) {
            writes.addAll(withIndexes(shard, List.copyOf(jobs), rates));
            return writes;
        }
        List<List<JobAttempt.Key>> closed = new ArrayList<>(closed(day));
        closed.add(quiet.stream().map(job -> job.attempt().key()).toList());
        writes.add(CONTENTS.put(day.toString(), new JobShard.Contents(closed)));
        writes.addAll(withIndexes(new JobShard(day, closed.size()), quiet, rates));
        writes.addAll(withIndexes(shard, byQuiet.getOrDefault(false, List.of()), rates));
        return writes;
    }

    private static List<Write> withIndexes(JobShard shard, List<ChargedJob> jobs, List<NodeType> rates) {
        String name = shard.name();
        LocalDate day = shard.day();
        SortedSet<LocalDate> ran = jobs.stream()
                .flatMap(job -> job.lines().stream())
                .map(UsageLine::day)
                .collect(toCollection(TreeSet::new));
        SortedSet<String> unpriced = jobs.stream()
                .filter(job -> !job.total().priced())
                .map(job -> job.attempt().partition())
                .collect(toCollection(TreeSet::new));
        List<ChargedJob> failures =
                jobs.stream().filter(job -> job.attempt().lostItsNode()).toList();
        return List.of(
                JOBS.put(name, new JobDay(day, jobs)),
                failures.isEmpty() ? NODE_FAILURES.delete(name) : NODE_FAILURES.put(name, new JobDay(day, failures)),
                ran.isEmpty()
                        ? SPANS.delete(name)
                        : SPANS.put(name, new JobShard.Span(new DateRange(ran.first(), ran.last()))),
                unpriced.isEmpty()
                        ? UNPRICED.delete(name)
                        : UNPRICED.put(name, new JobShard.Unpriced(unpriced, rates)));
    }

    /** Rows of one day, by the shard that each belongs in. */
    Map<JobShard, Map<JobAttempt.Key, JobAttempt>> route(LocalDate day, Map<JobAttempt.Key, JobAttempt> rows) {
        Map<JobShard, Map<JobAttempt.Key, JobAttempt>> routed = new LinkedHashMap<>();
        Map<JobAttempt.Key, JobAttempt> rest = new LinkedHashMap<>(rows);
        List<List<JobAttempt.Key>> closed = closed(day);
        for (int number = 1; number <= closed.size(); number++) {
            for (JobAttempt.Key key : closed.get(number - 1)) {
                JobAttempt row = rest.remove(key);
                if (row != null) {
                    routed.computeIfAbsent(new JobShard(day, number), unused -> new HashMap<>())
                            .put(key, row);
                }
            }
        }
        if (!rest.isEmpty()) {
            routed.put(new JobShard(day, 0), rest);
        }
        return routed;
    }

    private List<List<JobAttempt.Key>> closed(LocalDate day) {
        return session.get(CONTENTS, day.toString())
                .map(JobShard.Contents::closed)
                .orElse(List.of());
    }
}
