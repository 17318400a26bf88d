package hpcbudget.core.app;

import hpcbudget.core.metering.bill.Cost;
import hpcbudget.core.metering.job.ChargedJob;
import hpcbudget.core.metering.job.JobDay;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.core.report.finance.SpendReport;
import java.util.List;
import java.util.function.Function;

/** Publishes history for spreadsheets and queries. An export replaces the last one of the same thing. */
public interface Exports {
    /** Publishes every decision of one week, and the final figures of the weeks of its year. */
    void decisions(WeeklyDecisions week, List<WeeklyDecisions> year);

    /** Publishes one row for each attempt that is filed under a day. */
    void jobs(JobDay file, Function<ChargedJob, Cost> costs);

    /** Publishes the site's report. */
    void report(SpendReport report);
}
