package hpcbudget.formats.table;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.common.Text;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Where each column of a table stands, from the row that heads them. */
final class Header {
    private static final Pattern CURRENCY =
            Pattern.compile("(lineitem|billing)?currency(code)?|ccy|curr?|währung|devise|valuta|moneda");
    private static final Pattern ABOUT_CURRENCY = Pattern.compile("(?!orig).*((?<!con)currency|ccy|währung).*");
    private static final Pattern SAYS_US = Pattern.compile("(?i)USD|US ?\\$|US dollars");
    private static final Pattern UNIT = Pattern.compile("(cost|amount)?units?|scale");
    private static final Pattern THOUSANDS = Pattern.compile("\\D*000\\D*");
    private static final Pattern ROW_NUMBERS = Pattern.compile("#|Unnamed: \\d+");

    private final TableLayout layout;
    private final Sheet sheet;
    private final Row row;
    private final Map<Column<?>, Integer> positions;
    private final List<Column<?>> columns;
    private final List<Integer> currencies = new ArrayList<>();
    private final List<Integer> unknown = new ArrayList<>();

    Header(TableLayout layout, Sheet sheet, Row row, Map<Column<?>, Integer> given) {
        this.layout = layout;
        this.sheet = sheet;
        this.row = row;
        this.positions = new HashMap<>(given);
        // A heading goes to the column that it surely means before any column may take it loosely.
        for (Column.Match match : EnumSet.range(Column.Match.NAME, Column.Match.LOOSE)) {
            layout.columns().stream()
                    .filter(column -> !positions.containsKey(column))
                    .forEach(column -> place(column, match));
        }
        this.columns = layout.columns().stream().filter(positions::containsKey).toList();
        free().forEach(this::placeOther);
        layout.needed()
                .filter(column -> !positions.containsKey(column))
                .findFirst()
                .ifPresent(column -> {
                    throw sheet.error(
                            row,
                            "no column gives the " + column.name() + "; the header needs "
                                    + layout.needed().map(Column::name).collect(joining(",")));
                });
        columns.forEach(column -> requirePlainUnit(column, row));
    }

    Row row() {
        return row;
    }

    /** Those that the table has, in the order of the layout. */
    List<Column<?>> columns() {
        return columns;
    }

    /** Negative if the table does not have the column. */
    int position(Column<?> column) {
        return positions.getOrDefault(column, -1);
    }

    /** The zone that the column's heading names, or nothing. Days with no time stay the days that they are. */
    String zone(Column<?> column) {
        return column.type() == Column.Type.DATE && below(position(column)).anyMatch(cell -> cell.contains(":"))
                ? SheetDates.zoneIn(row.cell(position(column)))
                : "";
    }

    List<Integer> currencyPositions() {
        return currencies;
    }

    List<Integer> unknownPositions() {
        return unknown;
    }

    boolean hasAmounts() {
        return columns.stream().anyMatch(column -> column.type() == Column.Type.AMOUNT);
    }

    /** Files that were joined, and printed pages, have the header more than once. */
    boolean isRepeatedBy(Row other) {
        for (Column<?> column : columns) {
            if (!other.cell(position(column)).equalsIgnoreCase(row.cell(position(column)))) {
                return false;
            }
        }
        return true;
    }

    /** As {@link #isRepeatedBy}, but slower, and however the headings are spelled. */
    boolean isRestatedBy(Row other) {
        if (!layout.isHeader(other)) {
            return false;
        }
        if (!columns.stream()
                .allMatch(column -> column.isHeadedBy(other.cell(position(column))) && hasSameZone(column, other))) {
            throw sheet.error(
                    other,
                    "a second header starts here, and its columns differ from those on line " + row.line()
                            + "; give both parts the same columns");
        }
        columns.forEach(column -> requirePlainUnit(column, other));
        return true;
    }

    /** Whether the row has only words, and none under the columns that name a row: the units, on a second line of the header. */
    boolean isContinuedBy(Row other) {
        boolean units = columns.stream()
                        .anyMatch(column -> column.type().isNumeric()
                                && !other.cell(position(column)).isEmpty())
                && columns.stream().allMatch(column -> {
                    String cell = other.cell(position(column));
                    return column.type().isNumeric()
                            ? !Numbers.resembles(cell)
                                    || Numbers.isDash(cell)
                                    || THOUSANDS.matcher(cell).matches()
                            : column.need() != Column.Need.EVERY_CELL || cell.isEmpty();
                });
        if (units) {
            columns.forEach(column -> requirePlainUnit(column, other));
        }
        return units;
    }

    private boolean hasSameZone(Column<?> column, Row other) {
        return column.type() != Column.Type.DATE
                || Stream.of(row, other)
                                .map(headings -> SheetDates.zoneIn(headings.cell(position(column)))
                                        .replaceFirst("(?i)^(UTC|GMT)", ""))
                                .distinct()
                                .count()
                        == 1;
    }

    private void place(Column<?> column, Column.Match match) {
        List<Integer> candidates = free().filter(position -> column.match(row.cell(position)) == match)
                .toList();
        List<Integer> fitting =
                candidates.stream().filter(position -> fits(column, position)).toList();
        if (fitting.isEmpty() && (match == Column.Match.LOOSE || hasFittingSynonym(column))) {
            return;
        }
        List<Integer> best = fitting.isEmpty() ? candidates : fitting;
        List<Integer> inDollars = best.stream()
                .filter(position -> !Units.namesOtherUnit(row.cell(position)))
                .toList();
        if (column.type() == Column.Type.AMOUNT && !inDollars.isEmpty()) {
            best = inDollars;
        }
        if (best.size() > 1) {
            throw sheet.error(
                    row,
                    "two columns could give the " + column.name() + ", " + Text.quote(row.cell(best.get(0))) + " and "
                            + Text.quote(row.cell(best.get(1))) + "; head just one of them " + column.name());
        }
        best.forEach(position -> positions.put(column, position));
    }

    /** Under Owner there may be names, with the addresses under Email. */
    private boolean hasFittingSynonym(Column<?> column) {
        return column.type() == Column.Type.TEXT
                && free().anyMatch(position ->
                        column.match(row.cell(position)) == Column.Match.SYNONYM && fits(column, position));
    }

    private void placeOther(int position) {
        String heading = row.cell(position);
        if (hasAmounts() && givesCurrency(position)) {
            currencies.add(position);
            return;
        }
        for (Column<?> column : layout.columns()) {
            if (!positions.containsKey(column)
                    && Headings.isMisspelling(heading, column.name())
                    && fits(column, position)) {
                throw sheet.error(
                        row,
                        "the column " + Text.quote(heading) + " is not known; did you mean " + column.name()
                                + "? If not, rename it");
            }
        }
        if (!ROW_NUMBERS.matcher(heading).matches()) {
            unknown.add(position);
        }
    }

    private boolean givesCurrency(int position) {
        String heading = Headings.fold(row.cell(position));
        if (CURRENCY.matcher(heading).matches()) {
            return true;
        }
        boolean may = UNIT.matcher(heading).matches()
                || (ABOUT_CURRENCY.matcher(heading).matches() && !isConverted());
        return may && below(position).anyMatch(Header::isUnit);
    }

    /** Beside "Amount (USD)", a column such as "Award currency" tells what the amount was converted from. */
    private boolean isConverted() {
        return columns.stream()
                .filter(column -> column.type() == Column.Type.AMOUNT)
                .allMatch(column -> {
                    String heading = row.cell(position(column));
                    return SAYS_US.matcher(heading).find()
                            && !SAYS_US.matcher(column.name()).find();
                });
    }

    private static boolean isUnit(String cell) {
        return Units.isDollars(cell)
                || Units.otherCurrency(cell).equals(Optional.of(cell))
                || (cell.length() > 1
                        && Units.namesScale(cell)
                        && Headings.words(cell).stream().allMatch(Units::isUnitWord));
    }

    private void requirePlainUnit(Column<?> column, Row headings) {
        String heading = headings.cell(position(column));
        if (column.type() == Column.Type.AMOUNT && Units.namesOtherUnit(heading)) {
            throw sheet.error(
                    headings,
                    "the column " + Text.quote(heading)
                            + " is not in plain US dollars, as the bill is; convert its amounts, and head it "
                            + column.name());
        }
        if (column.type() == Column.Type.NUMBER && Units.namesScale(heading)) {
            throw sheet.error(
                    headings,
                    "the column " + Text.quote(heading) + " has a scale; write its numbers in full, and head it "
                            + column.name());
        }
    }

    /** Whether the first cells at a position could be the column's: they are all blank, or one has the right form. */
    private boolean fits(Column<?> column, int position) {
        return below(position).allMatch(column::isBlank)
                || below(position).anyMatch(cell -> !column.isBlank(cell) && column.resembles(cell, sheet.kind()));
    }

    private Stream<String> below(int position) {
        return sheet.top().stream()
                .filter(other -> other.line() > row.line())
                .map(other -> other.cell(position))
                .filter(cell -> !cell.equalsIgnoreCase(row.cell(position)));
    }

    private Stream<Integer> free() {
        return IntStream.range(0, row.cells().size())
                .boxed()
                .filter(position -> !row.cell(position).isEmpty() && !positions.containsValue(position));
    }
}
