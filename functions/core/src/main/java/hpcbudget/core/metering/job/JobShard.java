package hpcbudget.core.metering.job;

import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toCollection;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.NodeType;
import hpcbudget.core.metering.rate.UsageLine;
import hpcbudget.core.store.ExportQueue;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreReader;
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

/**
 * One stored piece of a day's attempts. New ones go to the open part. Those that have ended move on in batches to closed parts,
 * so that a few long jobs do not make every cycle rewrite the rest. Each attempt is in exactly one part.
 *
 * @param number 0 for the open part
 */
public record JobShard(LocalDate day, int number) {
    /** The keys in each closed part of a day, from part 1 on. */
    public record Contents(List<List<JobAttempt.Key>> closed) {}

    /** The days on which a part's jobs ran, which says whether a question needs to open it. */
    public record Span(DateRange days) {}

    /** The partitions of a part's jobs that have no rate, and the rates under which that was found. */
    public record Unpriced(SortedSet<String> partitions, List<NodeType> rates) {}

    /** A day with fewer jobs than this has only its open part. */
    static final int SMALLEST_BATCH = 2_000;

    static final RecordType<Unpriced> UNPRICED = new RecordType<>("jobs-unpriced", Unpriced.class);

    private static final RecordType<Contents> CONTENTS = new RecordType<>("job-parts", Contents.class, true);
    private static final RecordType<Span> SPANS = new RecordType<>("job-spans", Span.class);

    static JobShard named(String name) {
        String[] words = name.split("/", 2);
        return new JobShard(LocalDate.parse(words[0]), words.length == 1 ? 0 : Integer.parseInt(words[1]));
    }

    /** The days under which jobs that ran on any of these are filed. */
    static SortedSet<LocalDate> filedWithJobsOn(StoreReader records, DateRange days) {
        return records.all(SPANS).entrySet().stream()
                .filter(span -> span.getValue().days().within(days).length() > 0)
                .map(span -> named(span.getKey()).day())
                .collect(toCollection(TreeSet::new));
    }

    /** Rows of one day, by the part that each belongs in. */
    static Map<JobShard, Map<JobAttempt.Key, JobAttempt>> route(
            StoreReader records, LocalDate day, Map<JobAttempt.Key, JobAttempt> rows) {
        Map<JobShard, Map<JobAttempt.Key, JobAttempt>> routed = new LinkedHashMap<>();
        Map<JobAttempt.Key, JobAttempt> rest = new LinkedHashMap<>(rows);
        List<List<JobAttempt.Key>> closed = closed(records, day);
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

    List<ChargedJob> read(StoreReader records) {
        return records.get(JobDay.SHELF, name()).map(JobDay::jobs).orElse(List.of());
    }

    /**
     * The writes that make these the part's jobs, or move some of them to a new closed part.
     *
     * @param lately the keys that the last read gave, which the next may well give again
     */
    List<Write> holding(
            StoreReader records, Collection<ChargedJob> jobs, Set<JobAttempt.Key> lately, List<NodeType> rates) {
        boolean ended = jobs.stream().allMatch(job -> job.attempt().finished());
        List<Write> writes = new ArrayList<>();
        writes.add((ended ? ExportQueue.ENDED_JOBS : ExportQueue.RUNNING_JOBS).add(day));
        Map<Boolean, List<ChargedJob>> byQuiet = jobs.stream()
                .collect(partitioningBy(job -> job.attempt().finished()
                        && !lately.contains(job.attempt().key())));
        List<ChargedJob> quiet = byQuiet.getOrDefault(true, List.of());
        if (number > 0 || quiet.size() < SMALLEST_BATCH) {
            writes.addAll(withIndexes(List.copyOf(jobs), rates));
            return writes;
        }
        List<List<JobAttempt.Key>> closed = new ArrayList<>(closed(records, day));
        closed.add(quiet.stream().map(job -> job.attempt().key()).toList());
        writes.add(CONTENTS.put(day.toString(), new Contents(closed)));
        writes.addAll(new JobShard(day, closed.size()).withIndexes(quiet, rates));
        writes.addAll(withIndexes(byQuiet.getOrDefault(false, List.of()), rates));
        return writes;
    }

    private static List<List<JobAttempt.Key>> closed(StoreReader records, LocalDate day) {
        return records.get(CONTENTS, day.toString()).map(Contents::closed).orElse(List.of());
    }

    private List<Write> withIndexes(List<ChargedJob> jobs, List<NodeType> rates) {
        String name = name();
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
                JobDay.SHELF.put(name, new JobDay(day, jobs)),
                failures.isEmpty()
                        ? JobDay.NODE_FAILURES.delete(name)
                        : JobDay.NODE_FAILURES.put(name, new JobDay(day, failures)),
                ran.isEmpty() ? SPANS.delete(name) : SPANS.put(name, new Span(new DateRange(ran.first(), ran.last()))),
                unpriced.isEmpty() ? UNPRICED.delete(name) : UNPRICED.put(name, new Unpriced(unpriced, rates)));
    }

    private String name() {
        return number == 0 ? day.toString() : day + "/" + number;
    }
}
