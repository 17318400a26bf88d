package hpcbudget.slurm.protocol;

import static java.time.ZoneOffset.UTC;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import hpcbudget.core.metering.job.SetAsideJob;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.RateCard;
import hpcbudget.slurm.sacct.Sacct;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;

/** Reads the head node's record of jobs. A row that cannot be read or believed is set aside, and stops no other. */
public final class JobRowsReader {
    // The places of columns in what the head-node script asks sacct for.
    private static final int ID = 1;
    private static final int ACCOUNT = 3;
    private static final int END = 10;

    private final String header;
    private final Consumer<SetAsideJob> setAside;
    private final List<JobAttempt> jobs = new ArrayList<>();

    private JobRowsReader(String header, Consumer<SetAsideJob> setAside) {
        this.header = header;
        this.setAside = setAside;
    }

    public static List<JobAttempt> read(HeadNodeResponse answer, Consumer<SetAsideJob> setAside) {
        List<String> lines = answer.lines("jobs").toList();
        if (lines.isEmpty()) {
            return List.of();
        }
        JobRowsReader reader = new JobRowsReader(lines.get(0), setAside);
        try {
            reader.parse(List.of());
        } catch (BadInputException e) {
            throw HeadNodeResponse.damaged(String.valueOf(e.getMessage()));
        }
        int fields = HeadNodeResponse.count(lines.get(0));
        List<String> whole = new ArrayList<>();
        for (String line : lines.subList(1, lines.size())) {
            String row = answer.withPlainNames(line, fields);
            if (HeadNodeResponse.count(row) == fields) {
                whole.add(row);
            } else {
                reader.setAside(row, "it does not have " + fields + " fields");
            }
        }
        reader.read(whole);
        return reader.jobs;
    }

    /** Halves the rows until each that is refused stands alone. */
    private void read(List<String> rows) {
        try {
            jobs.addAll(parse(rows));
        } catch (BadInputException refusal) {
            if (rows.size() == 1) {
                setAside(rows.get(0), String.valueOf(refusal.getMessage()).replaceAll("^sacct[^:]*: |; .*", ""));
            } else {
                read(rows.subList(0, rows.size() / 2));
                read(rows.subList(rows.size() / 2, rows.size()));
            }
        }
    }

    private List<JobAttempt> parse(List<String> rows) {
        List<JobAttempt> parsed = new ArrayList<>();
        String text = header + "\n" + String.join("\n", rows) + "\n";
        new Sacct("sacct", List.of(), UTC, RateCard.none(), Set.of())
                .read(new StringReader(text), (job, line) -> parsed.add(job));
        return parsed;
    }

    private void setAside(String row, String reason) {
        List<String> cells = List.of((row + "|".repeat(END)).split("\\|", -1));
        setAside.accept(new SetAsideJob(
                cells.get(ID).matches("\\d{1,20}") ? cells.get(ID) : "unknown",
                Text.oneLine(cells.get(ACCOUNT)).toLowerCase(Locale.ROOT),
                reason,
                cells.get(END).matches("\\d+")));
    }
}
