package hpcbudget.formats.table;

import java.util.List;
import java.util.regex.Pattern;

/** The cells of one row, without surrounding space, and the line on which it starts. */
public record Row(long line, List<String> cells) {
    private static final Pattern OUTER_SPACE =
            Pattern.compile("^[\\s\\h\\u200B]++|(?<![\\s\\h\\u200B])[\\s\\h\\u200B]++$");

    public Row {
        cells = cells.stream()
                .map(cell -> OUTER_SPACE.matcher(cell).replaceAll(""))
                .toList();
    }

    public String cell(int index) {
        return index >= 0 && index < cells.size() ? cells.get(index) : "";
    }

    public List<String> filled() {
        return cells.stream().filter(cell -> !cell.isEmpty()).toList();
    }

    boolean hasContent() {
        return !filled().isEmpty() && !cell(0).startsWith("#");
    }
}
