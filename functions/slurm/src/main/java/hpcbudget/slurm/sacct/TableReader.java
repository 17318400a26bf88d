package hpcbudget.slurm.sacct;

import hpcbudget.core.metering.rate.JobAttempt;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the records under one header. Most are one regular line. Users' text can spread one over several, and people add lines of their own. */
final class TableReader {
    private static final int MAX_LINES_IN_RECORD = 1000;
    private static final Pattern TOTAL = Pattern.compile("(?i)((grand |sub-?)?totals?|sum)\\b.*");

    /** The lines so far of a record that is not whole yet.
     *
     * @param certain false if they may instead be the end of the last record's text
     */
    private record Unfinished(long number, String firstLine, StringBuilder text, boolean certain) {}

    private final RowReader rows;
    private final Lines lines;
    private final DumpWarnings warnings;
    private final ObjLongConsumer<JobAttempt> jobs;
    private final Row row = new Row();
    private TableShape shape;
    private @Nullable Unfinished unfinished;

    TableReader(
            TableShape shape, RowReader rows, Lines lines, DumpWarnings warnings, ObjLongConsumer<JobAttempt> jobs) {
        this.shape = shape;
        this.rows = rows;
        this.lines = lines;
        this.warnings = warnings;
        this.jobs = jobs;
    }

    Headings headings() {
        return shape.headings();
    }

    RowReader rows() {
        return rows;
    }

    boolean startsRecord(String line) {
        return shape.startsRecord(line);
    }

    /** Whether the current line was a whole record with one cell for each column. */
    boolean readIfRegular() {
        if (unfinished != null || !lines.cut(shape.layout(), row)) {
            return false;
        }
        Optional<JobAttempt> job;
        try {
            job = read(row);
        } catch (IllegalArgumentException notRegular) {
            return false;
        }
        if (job.isPresent()) {
            jobs.accept(job.get(), lines.number());
        }
        if (!lines.isTerminated() && rows.mayHaveLostItsEnd(row)) {
            warnings.add(DumpWarnings.Kind.NO_LAST_LINE_BREAK, lines.number());
        }
        return true;
    }

    /** Reads any other line but a header. */
    void readIrregular(String line, boolean likePrompt) {
        if (shape.holdsRecord(line)
                || (unfinished != null
                        && !unfinished.certain()
                        && !hasPartOfAJob(unfinished)
                        && shape.startsRecord(line))) {
            giveUpUnfinished();
        }
        if (unfinished != null) {
            unfinished.text().append('\n').append(line);
        } else if (TerminalText.isRuler(line)) {
            shape = shape.under(line);
        } else {
            unfinished = begin(line, likePrompt);
        }
        if (unfinished != null) {
            complete(unfinished);
        }
    }

    void finish() {
        giveUpUnfinished();
        rows.requireAJob();
    }

    /** Nothing if the line is no part of a record that is still to be read. */
    private @Nullable Unfinished begin(String line, boolean likePrompt) {
        List<String> cells = shape.cells(line);
        List<String> filled = cells.stream().filter(cell -> !cell.isEmpty()).toList();
        boolean whole = shape.holdsRecord(line);
        if (!whole && (filled.isEmpty() || TOTAL.matcher(filled.get(0)).matches() || isStep(cells))) {
            return null;
        }
        boolean cutInFirstCell = !lines.isTerminated()
                && cells.size() == 1
                && !likePrompt
                && headings().shape(0).fits(line);
        if (whole || cutInFirstCell || shape.startsRecord(line)) {
            return new Unfinished(lines.number(), line, new StringBuilder(line), true);
        }
        if (likePrompt
                && (shape.layout().delimiter().isEmpty()
                        || cells.stream().skip(1).noneMatch(CellShape::isOnlyInRecords))) {
            return null;
        }
        if (headings().hasFreeTextAtAnEnd()) {
            return cells.size() > 1 ? new Unfinished(lines.number(), line, new StringBuilder(line), false) : null;
        }
        if (headings().signsOfRecord(cells) == 0
                && (filled.size() == 1 || shape.layout().delimiter().isEmpty())) {
            warnings.add(DumpWarnings.Kind.NOT_A_JOB, lines.number());
            return null;
        }
        return new Unfinished(lines.number(), line, new StringBuilder(line), true);
    }

    /** Between blanks, a step's empty cells cannot be seen. */
    private boolean isStep(List<String> cells) {
        return shape.layout() instanceof Spaced
                && headings().shape(0) == CellShape.JOB_ID
                && Cells.isStep(cells.get(0));
    }

    private void complete(Unfinished record) {
        Optional<CellPlacement> placement = shape.place(record.text().toString());
        if (placement.isPresent()) {
            unfinished = null;
            explaining(record, () -> read(placement.get().row())).ifPresent(job -> jobs.accept(job, record.number()));
        } else if (!headings().hasFreeText() || lines.number() - record.number() > MAX_LINES_IN_RECORD) {
            giveUpUnfinished();
        }
    }

    private void giveUpUnfinished() {
        Unfinished record = unfinished;
        unfinished = null;
        if (record != null && record.certain()) {
            Row first = new Row();
            if (shape.layout().cut(record.firstLine(), first)) {
                explaining(record, () -> read(first));
            }
            throw lines.error(record.number(), shape.layout().mismatch(first));
        }
        if (record != null && hasPartOfAJob(record)) {
            warnings.add(DumpWarnings.Kind.NOT_A_JOB, record.number());
        }
    }

    private boolean hasPartOfAJob(Unfinished record) {
        return shape.cells(record.text().toString()).stream().anyMatch(CellShape::isOnlyInRecords);
    }

    private Optional<JobAttempt> read(Row cells) {
        return rows.read(cells, shape.layout().delimiter().isEmpty());
    }

    private Optional<JobAttempt> explaining(Unfinished record, Supplier<Optional<JobAttempt>> reading) {
        try {
            return reading.get();
        } catch (IllegalArgumentException e) {
            throw lines.error(
                    record.number(), e.getMessage() + "; this gives a dump that can be read: " + Headings.COMMAND);
        }
    }
}
