package hpcbudget.cli.terminal;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.common.Text;
import hpcbudget.formats.report.Csv;
import hpcbudget.formats.report.Xlsx;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Columns for a terminal. Text is set to the left, and amounts to the right. */
public final class TextTable {
    private final List<String> headings;
    private final List<List<?>> rows = new ArrayList<>();

    public TextTable(String... headings) {
        this(List.of(headings));
    }

    public TextTable(List<String> headings) {
        this.headings = headings;
    }

    public void add(Object... cells) {
        rows.add(List.of(cells));
    }

    public String csv() {
        return Csv.of(headings, rows.stream());
    }

    public byte[] xlsx(String name, String title) {
        return Xlsx.of(name, title, headings, rows);
    }

    public boolean isEmpty() {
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
