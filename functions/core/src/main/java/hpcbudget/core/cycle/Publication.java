package hpcbudget.core.cycle;

import hpcbudget.core.corelimit.Week;
import hpcbudget.core.store.Backlog;
import hpcbudget.core.store.Session;
import hpcbudget.core.store.Shelf;
import hpcbudget.core.study.Study;
import hpcbudget.core.usage.JobFile;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.Problem;
import hpcbudget.core.value.Unavailable;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Keeps the exports in step with the store. */
final class Publication {

    private static final Shelf<LocalDate> REPORTED = new Shelf<>("export-report", LocalDate.class);

    private final Session session;
    private final Exports exports;
    private final BooleanSupplier timeIsLeft;

    Publication(Session session, Exports exports, BooleanSupplier timeIsLeft) {
        this.session = session;
        this.exports = exports;
        this.timeIsLeft = timeIsLeft;
    }

    /** The report, and the files of days whose jobs are still running, are made afresh once a day. */
    List<Problem> publish(LocalDate today, Supplier<Study> report) {
        try {
            Backlog.WEEKS.workOff(session, timeIsLeft, this::week);
            Backlog.ENDED_JOBS.workOff(session, timeIsLeft, this::jobs);
            if (timeIsLeft.getAsBoolean() && !REPORTED.read(session).equals(Optional.of(today))) {
                Backlog.RUNNING_JOBS.workOff(session, timeIsLeft, this::jobs);
                exports.report(report.get());
                session.commit(List.of(REPORTED.put(today)));
            }
            return List.of();
        } catch (Unavailable failure) {
            return List.of(Problem.failure(
                    "export/unavailable",
                    "History could not be exported",
                    failure.reason() + " The next cycle tries again."));
        }
    }

    private void jobs(LocalDate day) {
        exports.jobs(JobFile.read(session, day));
    }

    private void week(LocalDate monday) {
        DateRange year =
                new DateRange(monday.withDayOfYear(1), monday.withMonth(12).withDayOfMonth(31));
        exports.decisions(
                Week.read(session, monday),
                List.copyOf(session.days(Week.SHELF, year).values()));
    }
}
