package hpcbudget.formats.table;

import hpcbudget.core.common.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** One reading of a table from top to bottom. It sorts the rows, and hands on those that are data. */
final class TableScan {
    private static final Pattern NOTE_LABEL =
            Pattern.compile("(?i)notes?|sources?|comments?|remarks?|confidential|draft|end|.*:|\\p{L}+: \\D.*|[*†(].*");
    private static final Pattern THOUSANDS = Pattern.compile("\\d{3}(\\.\\d+)?");
    private static final Pattern BEFORE_THOUSANDS = Pattern.compile("-?\\$?[1-9]\\d{0,2}");

    private final Table table;
    private final Header header;
    private final Predicate<TableRow> neverTotal;
    private final Consumer<TableRow> reader;
    private final Totals totals;

    /** Notes that have no data below them yet, and those that turned out to be inside the table. */
    private final List<Long> notesBelow = new ArrayList<>();

    private final List<Long> notesInside = new ArrayList<>();

    /** Rows of data that have a total above them, and none below them yet. */
    private final List<Long> belowTotal = new ArrayList<>();

    private final List<String> warnings = new ArrayList<>();

    /** A row that is a total if it is the last. */
    private Optional<TableRow> held = Optional.empty();

    private long lastLine;
    private boolean afterTable;
    private boolean dataSeen;
    private boolean totalled;
    private int part;

    TableScan(Table table, Predicate<TableRow> neverTotal, Consumer<TableRow> reader) {
        this.table = table;
        this.header = table.header();
        this.neverTotal = neverTotal;
        this.reader = reader;
        this.totals = new Totals(header);
        this.lastLine = header.row().line();
    }

    void title(Row row) {
        String sentence = String.join(" ", row.filled());
        if (header.hasAmounts()
                && UnitStatements.statesOtherUnit(
                        table.sheet().kind() == Sheet.Kind.SPACES ? sentence : String.join(",", row.filled()))) {
            throw table.sheet()
                    .error(
                            row,
                            Text.quote(sentence)
                                    + " says that the amounts are not plain US dollars, as the bill is; convert them, and remove those words");
        }
    }

    void row(Row cells) {
        TableRow row = new TableRow(table, cells, part);
        afterTable |= cells.line() > lastLine + 1;
        lastLine = cells.line();
        boolean complete = row.isComplete();
        boolean figures = row.hasFigure();
        boolean odd = !complete || (!figures && header.hasAmounts());
        if (header.isRepeatedBy(cells) || (odd && header.isRestatedBy(cells))) {
            release();
            notesBelow.clear();
            totals.startPart();
            totalled = false;
            part++;
        } else if (!complete && !dataSeen && header.isContinuedBy(cells)) {
            afterTable = false;
        } else if (totals.isTotal(row, complete) && !neverTotal.test(row)) {
            release();
            totals.pass(row);
            belowTotal.clear();
            totalled = dataSeen;
            afterTable = true;
        } else if (totals.isAverage(row) && !neverTotal.test(row)) {
            release();
            afterTable = true;
        } else if (!dataSeen
                && !neverTotal.test(row)
                && totals.isTotalOfRest(
                        row,
                        each -> table.sheet()
                                .forEachBelow(cells, below -> each.accept(new TableRow(table, below, part))))) {
            totals.pass(row);
            warn(
                    row.line(),
                    "this is passed over as the total of the rows below; if it is one, name it Total, and if not, fill in another of its columns");
        } else if (!figures && isNote(row, complete)) {
            title(cells);
            notesBelow.add(cells.line());
        } else {
            data(row);
        }
    }

    List<String> finish() {
        held.ifPresent(row -> belowTotal.remove(row.line()));
        held.filter(row -> !totals.isUnnamedTotal(row)).ifPresent(row -> {
            hand(row);
            warn(
                    row.line(),
                    "this looks like a row of totals, but is read like any other row; if it is one, name it Total, and if not, fill in another of its columns");
        });
        if (!dataSeen) {
            totals.onlyRow().ifPresent(this::hand);
        }
        if (dataSeen) {
            totals.mismatches()
                    .forEach(
                            line -> warn(
                                    line,
                                    "this is passed over as a row of totals, but it is not the sum of the rows; check that none is missing"));
        }
        if (!belowTotal.isEmpty()) {
            warn(
                    belowTotal.get(0),
                    "this is below the last total, but is read like any other row; move it above the total, or start the line with # to leave it out");
        }
        if (!notesInside.isEmpty()) {
            warnings.add(table.sheet().file() + ": these lines are passed over as notes: " + Text.list(notesInside));
        }
        return warnings;
    }

    private void data(TableRow row) {
        release();
        if (!notesBelow.isEmpty()) {
            notesInside.addAll(notesBelow);
            notesBelow.clear();
        }
        if (totals.mayBeTotal(row) && !neverTotal.test(row)) {
            held = Optional.of(row);
        } else {
            hand(row);
        }
        if (totalled && belowTotal.isEmpty() && totals.isNameAndAmounts(row) && !neverTotal.test(row)) {
            belowTotal.add(row.line());
        }
        totals.add(row);
        dataSeen = true;
        afterTable = false;
    }

    private void release() {
        held.ifPresent(this::hand);
        held = Optional.empty();
    }

    private void hand(TableRow row) {
        requireWithinHeader(row);
        for (int position : header.currencyPositions()) {
            String currency = row.row().cell(position);
            if (!currency.isEmpty() && !Units.isDollars(currency)) {
                throw row.error("the amounts are in " + Text.quote(currency)
                        + ", not in US dollars as the bill is; convert them, and write USD");
            }
        }
        reader.accept(row);
    }

    /**
     * A note is words, with no figure or detail in any column. A row that may be data with something forgotten or mistyped is not one:
     * to pass over a group would lift its limit.
     */
    private boolean isNote(TableRow row, boolean complete) {
        List<String> filled = row.row().filled();
        boolean spaces = table.sheet().kind() == Sheet.Kind.SPACES;
        boolean labelled = NOTE_LABEL.matcher(filled.get(0)).matches()
                && (afterTable || filled.get(0).endsWith(":") || filled.get(0).startsWith("*"));
        List<String> words = List.of((spaces ? String.join(" ", filled) : filled.get(0)).split("[\\s\\h]+", -1));
        if (words.size() == 1 && !labelled) {
            return false;
        }
        if (filled.size() > 1) {
            boolean onlyText = header.columns().stream()
                    .noneMatch(column -> column.type().isNumeric() || column.type() == Column.Type.DATE);
            boolean sentence = words.size() > 3;
            return (labelled || afterTable || sentence)
                    && (labelled || sentence || !row.hasDetail())
                    && !(complete && onlyText);
        }
        boolean unsplit = words.size() > 1
                && (Numbers.resembles(words.get(1))
                        || SheetDates.resembles(
                                words.get(0).replaceFirst("[,;|]$", ""),
                                table.sheet().kind()));
        return unsplit
                ? afterTable && words.size() > 3
                : labelled
                        || afterTable
                        || words.size() > 2
                        || row.cells().size() > 1
                        || words.get(0).endsWith(":");
    }

    /** A cell with no heading above it usually means that a comma inside a number has split it. */
    private void requireWithinHeader(TableRow data) {
        Row row = data.row();
        Row headings = header.row();
        for (int position = 1; position < row.cells().size() && !Row.isComment(row.cell(position)); position++) {
            String cell = row.cell(position);
            boolean unheaded = !cell.isEmpty() && headings.cell(position).isEmpty() && !isColumn(position);
            boolean commas = table.sheet().kind() == Sheet.Kind.COMMAS;
            if (commas
                    && (unheaded
                            ? Numbers.resembles(row.cell(position - 1)) && Numbers.resembles(cell)
                            : isSplitAmount(row, position))) {
                throw data.error(Text.quote(row.cell(position - 1) + "," + cell)
                        + " could be one number or two columns; write it with no comma, as in 1000 or 1000.50");
            }
            if (unheaded && position > headings.start()) {
                throw data.error(Text.quote(cell)
                        + " is in a column that has no heading; remove it, or add a header that names every column");
            }
        }
    }

    /** The second half of {@code 1,200} may have landed under the next heading. It shows if the row is too long, or by its zeros. */
    private boolean isSplitAmount(Row row, int position) {
        return (row.cells().size() > header.row().cells().size()
                        || row.cell(position).startsWith("000"))
                && THOUSANDS.matcher(row.cell(position)).matches()
                && BEFORE_THOUSANDS.matcher(row.cell(position - 1)).matches()
                && header.columns().stream()
                        .anyMatch(column ->
                                column.type() == Column.Type.AMOUNT && header.position(column) == position - 1);
    }

    private boolean isColumn(int position) {
        return header.columns().stream().anyMatch(column -> header.position(column) == position);
    }

    private void warn(long line, String causeAndRemedy) {
        warnings.add(table.sheet().file() + " line " + line + ": " + causeAndRemedy);
    }
}
