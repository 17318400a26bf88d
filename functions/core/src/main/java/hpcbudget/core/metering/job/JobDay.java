package hpcbudget.core.metering.job;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreReader;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;

/** The attempts that are filed under one day, or those of one {@link JobShard} of it. */
public record JobDay(LocalDate day, List<ChargedJob> jobs) {
    public static final RecordType<JobDay> SHELF = new RecordType<>("jobs", JobDay.class, true);

    /** Copies of the attempts that lost their nodes, so that they can be refunded without opening every file. */
    public static final RecordType<JobDay> NODE_FAILURES = new RecordType<>("job-failures", JobDay.class);

    /** The whole day. One query finds its parts, so that a reader with no lease misses no job that a cycle moves between them. */
    public static JobDay read(StoreReader records, LocalDate day) {
        return new JobDay(
                day,
                records.days(SHELF, new DateRange(day, day)).values().stream()
                        .flatMap(part -> part.jobs().stream())
                        .toList());
    }

    /** Visits the jobs that ran on any of those days. Only one day's file is in memory at a time. */
    public static void visit(StoreReader records, DateRange days, Consumer<ChargedJob> visitor) {
        for (LocalDate day : JobShard.filedWithJobsOn(records, days)) {
            read(records, day).jobs().stream()
                    .filter(job -> job.lines().stream().anyMatch(line -> days.contains(line.day())))
                    .forEach(visitor);
        }
    }
}
