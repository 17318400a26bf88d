package hpcbudget.slurm.sacct;

import hpcbudget.core.common.Text;
import java.nio.CharBuffer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cells between blanks, with no line of dashes to give their widths. An empty cell cannot be seen here, so a row must fill every column. */
record Spaced(int width) implements Layout {
    private static final Pattern CELL =
            Pattern.compile("CANCELLED by \\d+|None assigned|\\d{4}-\\d\\d-\\d\\d \\d\\d:\\S+|\\S+");

    static List<String> split(String line) {
        Row row = new Row();
        new Spaced(0).cut(line, row);
        return row.texts();
    }

    @Override
    public boolean cut(char[] text, int from, int to, Row into) {
        into.clear(text);
        Matcher cell = CELL.matcher(CharBuffer.wrap(text)).region(from, to);
        while (cell.find()) {
            into.add(cell.start(), cell.end());
        }
        return into.size() == width;
    }

    @Override
    public String mismatch(Row row) {
        return "it has " + Text.count(row.size(), "word") + " for " + width
                + " columns, and no header with a line of dashes shows where each column is; save the dump with -P: "
                + Headings.COMMAND;
    }
}
