package hpcbudget.core.usage;

import hpcbudget.core.store.Records;
import hpcbudget.core.store.Shelf;
import hpcbudget.core.value.DateRange;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;

/** The attempts that are filed under one day, or those of one {@link JobPart} of it. */
public record JobFile(LocalDate day, List<ChargedJob> jobs) {
    public static final Shelf<JobFile> SHELF = new Shelf<>("jobs", JobFile.class, true);

    /** Copies of the attempts that lost their nodes, so that they can be refunded without opening every file. */
    public static final Shelf<JobFile> NODE_FAILURES = new Shelf<>("job-failures", JobFile.class);

    /** The whole day. One query finds its parts, so that a reader with no lease misses no job that a cycle moves between them. */
    public static JobFile read(Records records, LocalDate day) {
        return new JobFile(
                day,
                records.days(SHELF, new DateRange(day, day)).values().stream()
                        .flatMap(part -> part.jobs().stream())
                        .toList());
    }

    /** Visits the jobs that ran on any of those days. Only one day's file is in memory at a time. */
    public static void visit(Records records, DateRange days, Consumer<ChargedJob> visitor) {
        for (LocalDate day : JobPart.filedWithJobsOn(records, days)) {
            read(records, day).jobs().stream()
                    .filter(job -> job.lines().stream().anyMatch(line -> days.contains(line.day())))
                    .forEach(visitor);
        }
    }
}
