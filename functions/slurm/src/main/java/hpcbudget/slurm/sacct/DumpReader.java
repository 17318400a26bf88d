package hpcbudget.slurm.sacct;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import hpcbudget.core.metering.rate.JobAttempt;
import java.util.EnumSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Finds the tables and JSON documents in a dump. Dumps that were joined can each have columns of their own. */
final class DumpReader {
    private static final int MAX_LINES_ABOVE_HEADER = 200;
    private static final Set<Column> IDENTIFYING = EnumSet.of(Column.CLUSTER, Column.JOB_ID_RAW, Column.SUBMIT);

    private final Sacct sacct;
    private final Lines lines;
    private final DumpWarnings warnings;
    private final ObjLongConsumer<JobAttempt> jobs;
    private final NavigableMap<Long, String> aboveHeader = new TreeMap<>();
    private @Nullable TableReader table;
    private boolean anyJson;
    private boolean commandContinues;

    DumpReader(Sacct sacct, Lines lines, DumpWarnings warnings, ObjLongConsumer<JobAttempt> jobs) {
        this.sacct = sacct;
        this.lines = lines;
        this.warnings = warnings;
        this.jobs = jobs;
    }

    /** Whether there was a table or a document, even one with no jobs. */
    boolean read() {
        while (advance()) {
            if (table == null || !table.readIfRegular()) {
                readIrregular(lines.text());
            }
        }
        if (table != null) {
            table.finish();
        } else if (!aboveHeader.isEmpty()) {
            throw noHeader(aboveHeader.firstKey());
        }
        return table != null || anyJson;
    }

    private boolean advance() {
        while (table == null && lines.continuesWith(JsonDump.OPENING)) {
            new JsonDump(lines, warnings, jobs).read();
            anyJson = true;
            aboveHeader.clear();
        }
        return lines.advance();
    }

    private void readIrregular(String line) {
        if (TerminalText.isFailure(line)) {
            throw lines.sacctFailed(lines.number(), line.strip());
        }
        boolean command = commandContinues || TerminalText.isPromptOrNote(line);
        commandContinues = command && line.stripTrailing().endsWith("\\");
        Optional<TableShape> header = command || (table != null && table.startsRecord(line))
                ? Optional.empty()
                : TableShape.ofHeader(TerminalText.plain(line));
        if (header.isPresent() && startsTable(header.get())) {
            open(header.get());
        } else if (table != null) {
            table.readIrregular(line, command);
        } else if (!line.isBlank()) {
            readAboveHeader(line, command);
        }
    }

    /** A title or a line of a user's script can name two columns too. A header has all that make a job, or little but headings. */
    private static boolean startsTable(TableShape shape) {
        return shape.headings().missing(Set.of()).isEmpty() || shape.isMostlyHeadings();
    }

    private void readAboveHeader(String line, boolean command) {
        Optional<TableShape> headless = sacct.columns().isEmpty()
                ? Optional.empty()
                : TableShape.ofRow(line, sacct.columns()).filter(shape -> !command || shape.holdsRecord(line));
        if (headless.isPresent()) {
            aboveHeader.forEach((number, text) -> warnings.add(DumpWarnings.Kind.NOT_A_JOB, number));
            TableReader opened = open(headless.get());
            if (!opened.readIfRegular()) {
                opened.readIrregular(line, false);
            }
        } else if (!command && anyJson) {
            warnings.add(DumpWarnings.Kind.NOT_A_JOB, lines.number());
        } else if (!command) {
            aboveHeader.put(lines.number(), line);
            if (aboveHeader.size() > MAX_LINES_ABOVE_HEADER) {
                throw noHeader(aboveHeader.firstKey());
            }
        }
    }

    private TableReader open(TableShape shape) {
        List<Column> missing = shape.headings().missing(sacct.alsoNeeded());
        if (!missing.isEmpty()) {
            throw lines.error(
                    lines.number(),
                    "it lacks the column" + (missing.size() > 1 ? "s " : " ") + Text.list(missing)
                            + "; this gives all that is needed: " + Headings.COMMAND);
        }
        aboveHeader.forEach((number, line) -> {
            if (shape.holdsRecord(line) || shape.headings().signsOfRecord(shape.cells(line)) > 1) {
                throw noHeader(number);
            }
        });
        aboveHeader.clear();
        if (table != null) {
            table.finish();
            Headings before = table.headings();
            if (IDENTIFYING.stream()
                    .anyMatch(column -> before.has(column) != shape.headings().has(column))) {
                warnings.add(DumpWarnings.Kind.OTHER_IDENTITY, lines.number());
            }
        }
        RowReader rows = table != null && table.headings().isSameAs(shape.headings())
                ? table.rows()
                : new RowReader(shape.headings(), sacct, lines, warnings);
        table = new TableReader(shape, rows, lines, warnings, jobs);
        return table;
    }

    private BadInputException noHeader(long line) {
        String text = aboveHeader.getOrDefault(line, "");
        String cause = text.startsWith("PK\3\4")
                ? "it is a workbook or a zip archive; save it as CSV or unpack it"
                : text.matches("---|%YAML.*|(meta|jobs):.*")
                        ? "it is YAML; use sacct --json"
                        : sacct.columns().isEmpty()
                                ? "there is no header above it; name the columns, as in --columns JobID,Account,AllocTRES,Elapsed"
                                : "it is neither a header nor a row of " + String.join(",", sacct.columns())
                                        + "; check the columns";
        return lines.error(line, cause + ", or save the dump with: " + Headings.COMMAND);
    }
}
