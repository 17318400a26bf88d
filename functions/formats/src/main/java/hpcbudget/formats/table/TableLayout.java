package hpcbudget.formats.table;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.common.BadInputException;
import hpcbudget.formats.input.InputFile;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A kind of table that people supply. Declaring its columns is all it takes to read it however it was saved:
 *
 * <pre>{@code
 * Column<GroupName> GROUP = Column.text("group", GroupName::new).required();
 * Column<Money> AMOUNT = Column.budget("amount").required().or("award");
 * Column<LocalDate> END = Column.date("end");
 *
 * Table.Result<Fund> funds = TableLayout.of(SizeLimit.LIST, GROUP, AMOUNT, END).read(file)
 *         .map(row -> new Fund(row.get(GROUP), row.get(AMOUNT), row.optional(END)));
 * }</pre>
 */
public record TableLayout(SizeLimit limit, List<Column<?>> columns) {
    public static TableLayout of(SizeLimit limit, Column<?>... columns) {
        return new TableLayout(limit, List.of(columns));
    }

    public Table read(InputFile file) {
        return read(Sheet.read(file, limit, this::isHeader));
    }

    /** The table that starts at the first header; anything above that is a title. */
    public Table read(Sheet sheet) {
        Row header = sheet.top().stream()
                .filter(this::isHeader)
                .findFirst()
                // The row that comes nearest is refused for the column that it lacks.
                .or(() -> sheet.top().stream()
                        .filter(row -> named(row).size() > 1)
                        .findFirst())
                .or(() -> sheet.top().stream()
                        .filter(row -> row.filled().size() > 1
                                && named(row).stream()
                                        .anyMatch(column ->
                                                row.cells().stream().anyMatch(column.name()::equalsIgnoreCase)))
                        .findFirst())
                .orElseThrow(() -> new BadInputException(
                        sheet.file(),
                        sheet.top().isEmpty() ? 1 : sheet.top().get(0).line(),
                        "there is no header; start the file with "
                                + needed().map(Column::name).collect(joining(","))));
        return read(sheet, header, Map.of());
    }

    /**
     * For a file whose header the caller has found or made up.
     *
     * @param given the positions of columns that the header does not name
     */
    public Table read(Sheet sheet, Row header, Map<Column<?>, Integer> given) {
        return new Table(sheet, new Header(this, sheet, header, given), row -> false);
    }

    /** Whether the row names every column that is required, and more than one. */
    public boolean isHeader(Row row) {
        return needed().allMatch(column -> row.cells().stream().anyMatch(column::isHeadedBy))
                && named(row).size() > Math.min(1, columns.size() - 1);
    }

    Stream<Column<?>> needed() {
        return columns.stream().filter(column -> column.need() != Column.Need.NONE);
    }

    private List<Column<?>> named(Row row) {
        return columns.stream()
                .filter(column -> row.cells().stream().anyMatch(column::isHeadedBy))
                .toList();
    }
}
