package hpcbudget.core.app.service;

import hpcbudget.core.app.Exports;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.metering.job.JobDay;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.core.report.finance.SpendReport;
import hpcbudget.core.store.ExportQueue;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Keeps the exports in step with the store. */
public final class ExportService {

    private static final RecordType<LocalDate> REPORTED = new RecordType<>("export-report", LocalDate.class);

    private final StoreSession session;
    private final Exports exports;
    private final BooleanSupplier timeIsLeft;

    public ExportService(StoreSession session, Exports exports, BooleanSupplier timeIsLeft) {
        this.session = session;
        this.exports = exports;
        this.timeIsLeft = timeIsLeft;
    }

    /** The report, and the files of days whose jobs are still running, are made afresh once a day. */
    public List<Problem> publish(LocalDate today, Supplier<SpendReport> report) {
        try {
            ExportQueue.WEEKS.workOff(session, timeIsLeft, this::week);
            ExportQueue.ENDED_JOBS.workOff(session, timeIsLeft, this::jobs);
            if (timeIsLeft.getAsBoolean() && !REPORTED.read(session).equals(Optional.of(today))) {
                ExportQueue.RUNNING_JOBS.workOff(session, timeIsLeft, this::jobs);
                exports.report(report.get());
                session.commit(List.of(REPORTED.put(today)));
            }
            return List.of();
        } catch (UnavailableException failure) {
            return List.of(Problem.failure(
                    "export/unavailable",
                    "History could not be exported",
                    failure.reason() + " The next cycle tries again."));
        }
    }

    private void jobs(LocalDate day) {
        exports.jobs(JobDay.read(session, day));
    }

    private void week(LocalDate monday) {
        DateRange year =
                new DateRange(monday.withDayOfYear(1), monday.withMonth(12).withDayOfMonth(31));
        exports.decisions(
                WeeklyDecisions.read(session, monday),
                List.copyOf(session.days(WeeklyDecisions.SHELF, year).values()));
    }
}
