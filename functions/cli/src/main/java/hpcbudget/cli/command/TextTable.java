package hpcbudget.cli.command;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.value.Money;
import hpcbudget.core.value.ServiceUnits;
import hpcbudget.core.value.Text;
import hpcbudget.formats.report.Csv;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Columns for a terminal. Text is set to the left, and amounts to the right. */
final class TextTable {
    private final List<String> headings;
    private final List<List<?>> rows = new ArrayList<>();

    TextTable(String... headings) {
        this(List.of(headings));
    }

    TextTable(List<String> headings) {
        this.headings = headings;
    }

    void add(Object... cells) {
        rows.add(List.of(cells));
    }

    String csv() {
        return Csv.of(headings, rows.stream());
    }

    boolean isEmpty() {
        return rows.isEmpty();
    }

    @Override
    public String toString() {
        List<List<String>> lines = Stream.concat(Stream.of(headings), rows.stream())
                .map(row -> row.stream().map(TextTable::text).toList())
                .toList();
        String format = IntStream.range(0, headings.size())
                .mapToObj(column -> {
                    int width = lines.stream()
                            .mapToInt(line -> line.get(column).length())
                            .max()
                            .orElse(1);
                    boolean text = rows.stream()
                            .allMatch(row -> !(row.get(column) instanceof Number
                                    || row.get(column) instanceof Money
                                    || row.get(column) instanceof ServiceUnits));
                    return "%" + (text ? "-" : "") + Math.max(1, width) + "s";
                })
                .collect(joining("  "));
        return lines.stream()
                .map(line -> String.format(Locale.ROOT, format, line.toArray()).stripTrailing() + "\n")
                .collect(joining());
    }

    private static String text(Object cell) {
        return cell instanceof ServiceUnits units
                ? String.format(Locale.ROOT, "%,.2f", units.amount())
                : Text.oneLine(cell.toString());
    }
}
