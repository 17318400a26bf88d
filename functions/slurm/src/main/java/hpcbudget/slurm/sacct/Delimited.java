package hpcbudget.slurm.sacct;

import hpcbudget.core.common.Text;
import java.util.List;

/** The output of {@code sacct -P} or {@code -p}, which escapes nothing; or the same after a spreadsheet, which puts some cells in quotation marks.
 *
 * @param padding how many delimiters end a line: one with {@code -p}
 */
record Delimited(String delimiter, int width, int padding) implements Layout {
    /** Every cell of a line whose columns are not known yet. */
    static List<String> split(String line, String delimiter) {
        Row row = new Row();
        new Delimited(delimiter, 0, 0).split(line.toCharArray(), 0, line.length(), row, true);
        return row.texts();
    }

    @Override
    public boolean cut(char[] text, int from, int to, Row into) {
        boolean quoted = split(text, from, to, into, true);
        // Too few cells mean that the marks were in what users wrote, or else that the record goes on in the next line.
        if (quoted && into.size() < width) {
            split(text, from, to, into, false);
            if (into.size() < width || text[from] == '"') {
                split(text, from, to, into, true);
            }
        }
        into.trimTo(Math.max(width, into.size() - padding));
        if (into.size() != width && delimiter.equals(",")) {
            joinLists(into);
        }
        return into.size() == width;
    }

    @Override
    public String mismatch(Row row) {
        return row.size() < width
                ? "it has " + Text.count(row.size(), "field") + " where " + width
                        + " are expected; the file is cut off, or its columns are not as named"
                : "it has " + Text.count(row.size() - width, "field")
                        + " too many; check the columns, or save the dump with: " + Headings.COMMAND;
    }

    /** Whether any cell was in quotation marks. */
    private boolean split(char[] text, int from, int to, Row into, boolean mayQuote) {
        into.clear(text);
        boolean quoted = false;
        for (int start = from; start <= to; ) {
            int open = start < to && text[start] == ' ' ? start + 1 : start;
            int close = mayQuote && open < to && text[open] == '"' ? closingQuote(text, open, to) : -1;
            int end = nextDelimiter(text, Math.max(start, close), to);
            if (close < 0) {
                into.add(start, end);
            } else {
                into.add(open + 1, close);
                quoted = true;
            }
            start = end + delimiter.length();
        }
        return quoted;
    }

    private int nextDelimiter(char[] text, int from, int to) {
        char first = delimiter.charAt(0);
        for (int index = from; index < to; index++) {
            if (text[index] == first && (delimiter.length() == 1 || isDelimiter(text, index, to))) {
                return index;
            }
        }
        return to;
    }

    private boolean isDelimiter(char[] text, int at, int to) {
        int matched = 0;
        while (matched < delimiter.length() && at + matched < to && text[at + matched] == delimiter.charAt(matched)) {
            matched++;
        }
        return matched == delimiter.length();
    }

    /** -1 unless the first mark that is not doubled ends the cell. */
    private int closingQuote(char[] text, int open, int to) {
        int index = open + 1;
        while (index < to && (text[index] != '"' || (index + 1 < to && text[index + 1] == '"'))) {
            index += text[index] == '"' ? 2 : 1;
        }
        int after = index + 1 < to && text[index + 1] == ' ' ? index + 2 : index + 1;
        return index < to && (after == to || isDelimiter(text, after, to)) ? index : -1;
    }

    /** Puts back the commas inside a list of resources, and inside the brackets of a list of nodes. */
    private static void joinLists(Row row) {
        for (int position = 1; position < row.size(); position++) {
            String before = row.text(position - 1);
            String cell = row.text(position);
            boolean sameResources = CellShape.RESOURCES.fits(before)
                    && before.contains("=")
                    && CellShape.RESOURCES.fits(cell)
                    && cell.contains("=")
                    && !("," + before).contains("," + cell.substring(0, cell.indexOf('=') + 1));
            boolean sameBrackets =
                    before.lastIndexOf('[') > before.lastIndexOf(']') && cell.matches("\\d+(-\\d+)?([%\\]].*)?");
            if (row.gapBefore(position) == 1 && (sameResources || sameBrackets)) {
                row.join(--position, 1);
            }
        }
    }
}
