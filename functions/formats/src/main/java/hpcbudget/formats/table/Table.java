package hpcbudget.formats.table;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The rows under a header, without the totals, the notes and the repeats of that header. */
public final class Table {
    /** The rows that were read, and warnings about what was passed over. */
    public record Result<T>(List<T> rows, List<String> warnings) {}

    private final Sheet sheet;
    private final Header header;
    private final Predicate<TableRow> neverTotal;
    private final Map<Column<?>, Notation> notations = new HashMap<>();
    private final Map<Column<?>, List<Notation.Evidence>> evidence = new HashMap<>();

    Table(Sheet sheet, Header header, Predicate<TableRow> neverTotal) {
        this.sheet = sheet;
        this.header = header;
        this.neverTotal = neverTotal;
    }

    public boolean has(Column<?> column) {
        return header.position(column) >= 0;
    }

    /** The different things that are written in a column, on whatever kind of row. */
    public Set<String> cells(Column<?> column) {
        Set<String> cells = new HashSet<>();
        if (has(column)) {
            sheet.forEachBelow(header.row(), row -> cells.add(row.cell(header.position(column))));
        }
        return cells;
    }

    /** The positions of the columns that are not known, and whose headings have this among their letters and digits. */
    public List<Integer> otherPositions(Pattern heading) {
        return header.unknownPositions().stream()
                .filter(position -> heading.matcher(Headings.fold(header.row().cell(position)))
                        .find())
                .toList();
    }

    /** The same table, in which these rows are read even if they look like totals. */
    public Table keeping(Predicate<TableRow> rows) {
        return new Table(sheet, header, rows);
    }

    /** Reads every row. The warnings include the columns that are not known. */
    public <T> Result<T> map(Function<TableRow, T> reader) {
        List<T> rows = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        List<String> unknown = header.unknownPositions().stream()
                .map(header.row()::cell)
                .map(Text::quote)
                .toList();
        if (!unknown.isEmpty()) {
            warnings.add(sheet.file() + ": these columns are not known, and are passed over: " + Text.list(unknown));
        }
        warnings.addAll(forEach(row -> rows.add(reader.apply(row))));
        return new Result<>(rows, warnings);
    }

    /** For a long export, which is not held in memory and has many columns of its own. Gives the warnings about its rows. */
    public List<String> forEach(Consumer<TableRow> reader) {
        TableScan scan = new TableScan(this, neverTotal, reader);
        sheet.top().stream().filter(row -> row.line() < header.row().line()).forEach(scan::title);
        sheet.forEachBelow(header.row(), scan::row);
        return scan.finish();
    }

    /** An error in the header. */
    public BadInputException error(String causeAndRemedy) {
        return sheet.error(header.row(), causeAndRemedy);
    }

    Sheet sheet() {
        return sheet;
    }

    Header header() {
        return header;
    }

    Notation notation(Column<?> column) {
        Notation notation = notations.get(column);
        if (notation == null) {
            notation = new Notation(sheet.kind(), header.zone(column), () -> evidence(column));
            notations.put(column, notation);
        }
        return notation;
    }

    /** The first cell that is in doubt costs one more reading of the file. */
    private List<Notation.Evidence> evidence(Column<?> column) {
        if (evidence.isEmpty()) {
            Notation.Evidence whole = new Notation.Evidence();
            header.columns().forEach(each -> evidence.put(each, List.of(new Notation.Evidence(), whole)));
            sheet.forEachBelow(
                    header.row(),
                    row -> evidence.forEach(
                            (each, seen) -> seen.get(0).add(each.type(), row.cell(header.position(each)))));
            evidence.values().forEach(seen -> whole.add(seen.get(0)));
        }
        return evidence.getOrDefault(column, List.of());
    }
}
