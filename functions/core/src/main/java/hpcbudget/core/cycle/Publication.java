package hpcbudget.core.cycle;

import hpcbudget.core.corelimit.Week;
import hpcbudget.core.store.Session;
import hpcbudget.core.store.Shelf;
import hpcbudget.core.store.Write;
import hpcbudget.core.study.Study;
import hpcbudget.core.usage.JobFile;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.Problem;
import hpcbudget.core.value.Unavailable;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Keeps the exports in step with the store. What needs exporting is noted in the same commit that changes it. */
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
            each(Week.EXPORTS_DUE, this::week);
            each(JobFile.EXPORTS_DUE, this::jobs);
            if (timeIsLeft.getAsBoolean() && !REPORTED.read(session).equals(Optional.of(today))) {
                each(JobFile.EXPORTS_DUE_DAILY, this::jobs);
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

    private void each(Shelf<LocalDate> due, Consumer<LocalDate> export) {
        List<Write> done = new ArrayList<>();
        for (LocalDate day : session.all(due).values()) {
            if (!timeIsLeft.getAsBoolean()) {
                break;
            }
            export.accept(day);
            done.add(due.delete(day.toString()));
        }
        session.commitInPieces(done);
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
