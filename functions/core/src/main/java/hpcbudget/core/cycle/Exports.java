package hpcbudget.core.cycle;

import hpcbudget.core.corelimit.Week;
import hpcbudget.core.study.Study;
import hpcbudget.core.usage.JobFile;
import java.util.List;

/** Publishes history for spreadsheets and queries. An export replaces the last one of the same thing. */
public interface Exports {
    /** Publishes every decision of one week, and the final figures of the weeks of its year. */
    void decisions(Week week, List<Week> year);

    /** Publishes one row for each attempt that is filed under a day. */
    void jobs(JobFile file);

    /** Publishes the site's report. */
    void report(Study study);
}
