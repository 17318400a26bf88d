package hpcbudget.formats.table;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Money;
import java.util.List;
import java.util.Optional;

/** A row under named columns. Whatever is wrong with a cell becomes an error with its file and line. */
public final class TableRow {
    private final Table table;
    private final Row row;
    private final int part;

    TableRow(Table table, Row row, int part) {
        this.table = table;
        this.row = row;
        this.part = part;
    }

    public long line() {
        return row.line();
    }

    /** How often the header has been repeated above this row, as it is where downloads are joined. */
    public int part() {
        return part;
    }

    /** Every cell, under whatever heading. */
    public List<String> cells() {
        return row.cells();
    }

    /** The cell as it is written; empty if the table does not have the column. */
    public String text(Column<?> column) {
        return row.cell(table.header().position(column));
    }

    /** A name that may be left out: empty also where the cell says so, as {@code NULL} and a dash do. */
    public String name(Column<String> column) {
        return Column.isPlaceholder(text(column)) ? "" : optional(column).orElse("");
    }

    /** Whether the cell has a word such as "total" or "sum". */
    public boolean mentionsTotal(Column<?> column) {
        return Totals.isMentionedIn(text(column));
    }

    /** The words under headings that are not known, which tell apart rows that are otherwise alike. */
    public List<String> otherText() {
        List<Integer> unknown = table.header().unknownPositions();
        return unknown.isEmpty()
                ? List.of()
                : unknown.stream()
                        .map(row::cell)
                        .filter(cell -> !Numbers.resembles(cell))
                        .toList();
    }

    /** Whether the cell is a dash, which in a column of amounts is read as zero. */
    public boolean isDash(Column<?> column) {
        return Numbers.isDash(text(column));
    }

    public <T> Optional<T> optional(Column<T> column) {
        String cell = text(column);
        try {
            return column.isBlank(cell) ? Optional.empty() : Optional.of(column.read(table.notation(column), cell));
        } catch (IllegalArgumentException e) {
            throw error(String.valueOf(e.getMessage()));
        }
    }

    public <T> T get(Column<T> column) {
        return optional(column)
                .orElseThrow(() -> error(
                        "the " + column.name() + " is missing; fill it in, or start the line with # to leave it out"));
    }

    public BadInputException error(String causeAndRemedy) {
        return table.sheet().error(row, causeAndRemedy);
    }

    Row row() {
        return row;
    }

    /** Whether the cell is filled, and can be read. */
    boolean has(Column<?> column) {
        String cell = text(column);
        return !column.isBlank(cell) && column.accepts(table.notation(column), cell);
    }

    /** Whether it has all that a row must have. */
    boolean isComplete() {
        for (Column<?> column : table.header().columns()) {
            if (column.need() == Column.Need.EVERY_CELL && !has(column)) {
                return false;
            }
        }
        return true;
    }

    /** Whether it gives something that a total or a note would not, such as an account. */
    boolean hasDetail() {
        return table.header().columns().stream()
                .anyMatch(column ->
                        column.need() == Column.Need.NONE && !column.type().isNumeric() && has(column));
    }

    /** Whether a column of numbers or dates has something in it that looks like one. */
    boolean hasFigure() {
        for (Column<?> column : table.header().columns()) {
            if (column.type().isNumeric() && Numbers.resembles(text(column))) {
                return true;
            }
        }
        return table.header().columns().stream()
                .anyMatch(column -> column.type() == Column.Type.DATE
                        && column.resembles(text(column), table.sheet().kind()));
    }

    Optional<Money> amount(Column<?> column) {
        String cell = text(column);
        try {
            return cell.isEmpty()
                    ? Optional.empty()
                    : Optional.of(table.notation(column).amount(cell));
        } catch (IllegalArgumentException reportedWhenItIsRead) {
            return Optional.empty();
        }
    }
}
