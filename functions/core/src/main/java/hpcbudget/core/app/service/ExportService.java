package hpcbudget.core.app.service;

import hpcbudget.core.app.Exports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.metering.history.JobCosts;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.store.ExportQueue;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Keeps the exports in step with the store. */
public final class ExportService {

    private final Repositories store;
    private final Exports exports;
    private final BooleanSupplier timeIsLeft;

    public ExportService(Repositories store, Exports exports, BooleanSupplier timeIsLeft) {
        this.store = store;
        this.exports = exports;
        this.timeIsLeft = timeIsLeft;
    }

    /** The report, and the files of days whose jobs are still running or whose dollars have changed, are made afresh once a day. */
    public List<Problem> publish(Settings settings, CycleStatus status) {
        LocalDate today = status.today();
        JobCosts costs = JobCostService.costs(settings, store, status);
        Consumer<LocalDate> jobs = day -> exports.jobs(store.jobs().day(day), costs::of);
        try {

            store.exports().workOff(ExportQueue.WEEKS, timeIsLeft, this::week);
            store.exports().workOff(ExportQueue.ENDED_JOBS, timeIsLeft, jobs);
            Optional<LocalDate> reported = store.exports().lastReported();
            if (timeIsLeft.getAsBoolean() && !reported.equals(Optional.of(today))) {
                reported.map(store.bill(settings.costs())::settledOrRestatedSince)
                        .ifPresent(days -> store.exports()
                                .queue(ExportQueue.RUNNING_JOBS, store.jobs().filedWithJobsOn(days)));
                store.exports().workOff(ExportQueue.RUNNING_JOBS, timeIsLeft, jobs);
                exports.report(SpendReportService.of(settings, store, status));
                store.exports().noteReport(today);
            }
            return List.of();
        } catch (UnavailableException failure) {
            return List.of(Problem.failure(
                    "export/unavailable",
                    "History could not be exported",
                    failure.reason() + " The next cycle tries again."));
        }
    }

    private void week(LocalDate monday) {
        DateRange year =
                new DateRange(monday.withDayOfYear(1), monday.withMonth(12).withDayOfMonth(31));
        exports.decisions(store.decisions().week(monday), store.decisions().weeks(year));
    }
}
