package hpcbudget.formats.table;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Rows under named columns. Whatever is wrong with a cell becomes an error with its file and line. */
public final class Table {
    private final String file;
    private final Sheet.Kind kind;
    private final Row header;
    private final Map<String, Integer> positions = new HashMap<>();
    private final List<String> ignored = new ArrayList<>();
    private final List<Row> rows;

    /** The rows are those below the header. */
    public Table(String file, Sheet.Kind kind, Columns columns, Row header, List<Row> rows) {
        this.file = file;
        this.kind = kind;
        this.header = header;
        this.rows = rows.stream()
                .filter(row -> !row.filled().equals(header.filled()))
                .toList();
        for (int position = 0; position < header.cells().size(); position++) {
            place(columns, header, position);
        }
        this.rows.forEach(row -> requireWithin(header, row));
    }

    /** The table that starts at the first header; anything above that is a title. */
    public static Optional<Table> underHeader(String file, Sheet sheet, Columns columns, Predicate<Row> isHeader) {
        List<Row> rows = sheet.rows().stream().dropWhile(isHeader.negate()).toList();
        return rows.stream()
                .findFirst()
                .map(header -> new Table(file, sheet.kind(), columns, header, rows.subList(1, rows.size())));
    }

    public List<Row> rows() {
        return rows;
    }

    public List<String> ignoredHeadings() {
        return ignored;
    }

    public boolean has(String column) {
        return positions.containsKey(column);
    }

    public String text(Row row, String column) {
        return row.cell(positions.getOrDefault(column, -1));
    }

    public <T> Optional<T> optional(Row row, String column, Function<String, T> parser) {
        String text = text(row, column);
        try {
            return text.isEmpty() ? Optional.empty() : Optional.of(parser.apply(text));
        } catch (IllegalArgumentException e) {
            throw error(row, String.valueOf(e.getMessage()));
        }
    }

    public <T> T required(Row row, String column, Function<String, T> parser) {
        return optional(row, column, parser)
                .orElseThrow(() -> error(
                        row, "the " + column + " is missing; fill it in, or start the line with # to leave it out"));
    }

    public LocalDate date(String cell) {
        return SheetDates.parse(cell, kind);
    }

    public Amounts amounts(String... columns) {
        for (String column : columns) {
            String heading = text(header, column);
            if (Amounts.namesOtherUnit(heading)) {
                throw error(
                        header,
                        "the column " + Text.quote(heading)
                                + " is not in plain US dollars, as the bill is; convert its amounts, and head it "
                                + column);
            }
        }
        return new Amounts(
                kind,
                rows.stream()
                        .flatMap(row -> Stream.of(columns).map(column -> text(row, column)))
                        .toList());
    }

    public BadInputException error(Row row, String causeAndRemedy) {
        return new BadInputException(file, row.line(), causeAndRemedy);
    }

    private void place(Columns columns, Row header, int position) {
        String heading = header.cell(position);
        Optional<String> name = columns.named(heading);
        if (name.isPresent()) {
            if (positions.put(name.get(), position) != null) {
                throw error(header, "two columns both give the " + name.get() + "; remove or rename one");
            }
        } else if (!heading.isEmpty()) {
            Optional<String> meant = columns.nearly(heading);
            if (meant.isPresent()) {
                throw error(
                        header,
                        "the column " + Text.quote(heading) + " is not known; did you mean " + meant.get() + "?");
            }
            ignored.add(heading);
        }
    }

    /** A cell with no heading above it usually means that a comma inside a number has split it. */
    private void requireWithin(Row header, Row row) {
        for (int position = 1; position < row.cells().size(); position++) {
            String cell = row.cell(position);
            if (cell.startsWith("#")) {
                return;
            }
            if (!cell.isEmpty() && header.cell(position).isEmpty()) {
                String before = row.cell(position - 1);
                throw error(
                        row,
                        kind == Sheet.Kind.COMMAS && Amounts.resembles(before) && Amounts.resembles(cell)
                                ? Text.quote(before + "," + cell)
                                        + " could be one number or two columns; write it with no comma, as in 1000 or 1000.50"
                                : Text.quote(cell)
                                        + " is in a column that has no heading; remove it, or add a header that names every column");
            }
        }
    }
}
