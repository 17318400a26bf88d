package hpcbudget.core.usage;

import static java.util.stream.Collectors.toCollection;

import hpcbudget.core.charging.NodeType;
import hpcbudget.core.charging.UsageLine;
import hpcbudget.core.store.Records;
import hpcbudget.core.store.Shelf;
import hpcbudget.core.store.Write;
import hpcbudget.core.value.DateRange;
import java.time.LocalDate;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/** The attempts that are filed under one day. */
public record JobFile(LocalDate day, List<ChargedJob> jobs) {
    /** The days on which a file's jobs ran, which says whether a question needs to open it. */
    record Span(DateRange days) {}

    /** The partitions of a file's jobs that have no rate, and the rates under which that was found. */
    record Unpriced(SortedSet<String> partitions, List<NodeType> rates) {}

    public static final Shelf<JobFile> SHELF = new Shelf<>("jobs", JobFile.class, true);

    /** The files whose export is behind, and whose jobs have all ended. */
    public static final Shelf<LocalDate> EXPORTS_DUE = new Shelf<>("export-jobs", LocalDate.class);

    /** Those that have running jobs, and so change in every cycle. */
    public static final Shelf<LocalDate> EXPORTS_DUE_DAILY = new Shelf<>("export-running-jobs", LocalDate.class);

    /** Copies of the attempts that lost their nodes, so that they can be refunded without opening every file. */
    public static final Shelf<JobFile> NODE_FAILURES = new Shelf<>("job-failures", JobFile.class);

    static final Shelf<Span> SPANS = new Shelf<>("job-spans", Span.class);
    static final Shelf<Unpriced> UNPRICED = new Shelf<>("jobs-unpriced", Unpriced.class);

    public static JobFile read(Records records, LocalDate day) {
        return records.get(SHELF, day.toString()).orElse(new JobFile(day, List.of()));
    }

    /** Visits the jobs that ran on any of those days. Only one file is in memory at a time. */
    public static void visit(Records records, DateRange days, Consumer<ChargedJob> visitor) {
        records.all(SPANS).forEach((day, span) -> {
            if (span.days().within(days).length() > 0) {
                read(records, LocalDate.parse(day)).jobs().stream()
                        .filter(job -> job.lines().stream().anyMatch(line -> days.contains(line.day())))
                        .forEach(visitor);
            }
        });
    }

    /** The file with its indexes. */
    List<Write> writes(List<NodeType> rates) {
        String key = day.toString();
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
        boolean ended = jobs.stream().allMatch(job -> job.attempt().finished());
        return List.of(
                SHELF.put(key, this),
                (ended ? EXPORTS_DUE : EXPORTS_DUE_DAILY).put(key, day),
                failures.isEmpty() ? NODE_FAILURES.delete(key) : NODE_FAILURES.put(key, new JobFile(day, failures)),
                ran.isEmpty() ? SPANS.delete(key) : SPANS.put(key, new Span(new DateRange(ran.first(), ran.last()))),
                unpriced.isEmpty() ? UNPRICED.delete(key) : UNPRICED.put(key, new Unpriced(unpriced, rates)));
    }
}
