package hpcbudget.formats.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcbudget.core.corelimit.Week;
import hpcbudget.core.cycle.Exports;
import hpcbudget.core.study.Study;
import hpcbudget.core.usage.JobFile;
import hpcbudget.formats.page.StudyPage;
import hpcbudget.formats.store.Blobs;
import hpcbudget.formats.store.Gzip;
import java.util.List;

/** Writes the exports as files, each kind in a folder of its own so that a query can take the folder as a table. */
public final class FileExports implements Exports {
    private final Blobs blobs;

    public FileExports(Blobs blobs) {
        this.blobs = blobs;
    }

    @Override
    public void decisions(Week week, List<Week> year) {
        put("history/decisions/" + week.monday() + ".csv", HistoryRow.csv(HistoryRow.all(List.of(week))));
        put("history/weekly/" + week.monday().getYear() + ".csv", HistoryRow.csv(HistoryRow.latest(year)));
    }

    @Override
    public void jobs(JobFile file) {
        blobs.put(
                "jobs/day=" + file.day() + "/jobs.csv.gz",
                Gzip.pack(Csv.of(JobRow.HEADER, file.jobs().stream().map(JobRow::cells))
                        .getBytes(UTF_8)));
    }

    @Override
    public void report(Study study) {
        blobs.put("report/index.html", StudyPage.html(study).getBytes(UTF_8));
    }

    /** Without a byte order mark, Excel reads UTF-8 as Windows-1252. Plain ASCII is left without one, for other readers' sake. */
    private void put(String key, String csv) {
        boolean ascii = csv.chars().allMatch(character -> character < 128);
        blobs.put(key, (ascii ? csv : "\uFEFF" + csv).getBytes(UTF_8));
    }
}
