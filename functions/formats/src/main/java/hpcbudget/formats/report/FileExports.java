package hpcbudget.formats.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcbudget.core.app.Exports;
import hpcbudget.core.metering.bill.Cost;
import hpcbudget.core.metering.job.ChargedJob;
import hpcbudget.core.metering.job.JobDay;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.core.report.finance.SpendReport;
import hpcbudget.formats.api.LedgerJson;
import hpcbudget.formats.page.SpendReportPage;
import hpcbudget.formats.store.Blobs;
import hpcbudget.formats.store.Gzip;
import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes the exports as files, each kind in a folder of its own so that a query can take the folder as a table. */
public final class FileExports implements Exports {
    private final Blobs blobs;

    public FileExports(Blobs blobs) {
        this.blobs = blobs;
    }

    @Override
    public void decisions(WeeklyDecisions week, List<WeeklyDecisions> year) {
        put("history/decisions/" + week.monday() + ".csv", HistorySheet.csv(LedgerJson.Decision.all(List.of(week))));
        put("history/weekly/" + week.monday().getYear() + ".csv", HistorySheet.csv(LedgerJson.Decision.latest(year)));
    }

    @Override
    public void jobs(JobDay file, Function<ChargedJob, Cost> costs) {
        Stream<List<?>> rows = Stream.concat(
                Stream.of(JobRow.HEADER), file.jobs().stream().map(job -> JobRow.cells(job, costs.apply(job))));
        blobs.put(
                "jobs/day=" + file.day() + "/jobs.csv.gz",
                Gzip.pack(out -> Csv.write(rows, new BufferedWriter(new OutputStreamWriter(out, UTF_8)))));
    }

    @Override
    public void report(SpendReport report) {
        blobs.put("report/index.html", SpendReportPage.html(report).getBytes(UTF_8));
    }

    /** Without a byte order mark, Excel reads UTF-8 as Windows-1252. Plain ASCII is left without one, for other readers' sake. */
    private void put(String key, String csv) {
        boolean ascii = csv.chars().allMatch(character -> character < 128);
        blobs.put(key, (ascii ? csv : "\uFEFF" + csv).getBytes(UTF_8));
    }
}
