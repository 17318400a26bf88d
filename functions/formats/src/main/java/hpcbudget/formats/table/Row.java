package hpcbudget.formats.table;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The cells of one row, without surrounding space, and the line on which it starts.
 *
 * @param summed whether a workbook computes one of the cells by adding up a range
 */
public record Row(long line, List<String> cells, boolean summed) {
    private static final Pattern SPREADSHEET_ERROR =
            Pattern.compile("#(N/A|(REF|VALUE|NUM|NULL|DIV/0|SPILL)!|NAME\\?)");
    private static final Pattern RULE = Pattern.compile("[-=_+:| ]*+|```\\w*");

    public Row {
        List<String> bare = new ArrayList<>(cells.size());
        for (String cell : cells) {
            bare.add(composed(bare(cell)));
        }
        cells = Collections.unmodifiableList(bare);
    }

    public Row(long line, List<String> cells) {
        this(line, cells, false);
    }

    public String cell(int index) {
        return index >= 0 && index < cells.size() ? cells.get(index) : "";
    }

    public List<String> filled() {
        return cells.stream().filter(cell -> !cell.isEmpty()).toList();
    }

    /** The position of the first cell that has something in it, or the number of cells. */
    public int start() {
        int position = 0;
        while (position < cells.size() && cells.get(position).isEmpty()) {
            position++;
        }
        return position;
    }

    /** Whether it is more than an empty row, a comment or a line that only frames the table. */
    boolean hasContent() {
        return start() < cells.size() && !isComment(cell(0)) && !isRule();
    }

    /** A formula that failed also starts with {@code #}, and must not hide its row. */
    static boolean isComment(String cell) {
        return cell.startsWith("#") && !SPREADSHEET_ERROR.matcher(cell).matches();
    }

    private boolean isRule() {
        return !Character.isLetterOrDigit(cell(start()).charAt(0))
                && RULE.matcher(String.join("", cells)).matches();
    }

    /** Exports write {@code ="0012"} to stop a spreadsheet from taking text for a number. */
    private static String bare(String cell) {
        int start = 0;
        int end = cell.length();
        while (start < end && isSpace(cell.charAt(start))) {
            start++;
        }
        while (start < end && isSpace(cell.charAt(end - 1))) {
            end--;
        }
        boolean guarded = end - start > 2 && cell.startsWith("=\"", start) && cell.indexOf('"', start + 2) == end - 1;
        return guarded ? cell.substring(start + 2, end - 1) : cell.substring(start, end);
    }

    private static boolean isSpace(char each) {
        return Character.isWhitespace(each)
                || Character.isSpaceChar(each)
                || Character.getType(each) == Character.FORMAT;
    }

    /** macOS may save an accent apart from its letter, and the bill never does. */
    private static String composed(String cell) {
        for (int index = 0; index < cell.length(); index++) {
            if (Character.getType(cell.charAt(index)) == Character.NON_SPACING_MARK) {
                return Normalizer.normalize(cell, Normalizer.Form.NFC);
            }
        }
        return cell;
    }
}
