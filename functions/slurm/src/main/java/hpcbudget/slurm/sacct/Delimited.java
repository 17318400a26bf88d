package hpcbudget.slurm.sacct;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import hpcbudget.core.common.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The output of {@code sacct -P} or {@code -p}. It escapes nothing, so a job's name can hold delimiters and line breaks. */
final class Delimited implements Layout {
    private static final int MAX_LINES_IN_RECORD = 1000;
    private static final int USUAL_WIDTH = 16;
    private static final Pattern AFTER_FIRST_HEADING = Pattern.compile("^\"?[A-Za-z]+\"?([^A-Za-z\"]+)\"?[A-Za-z]");
    private static final Pattern LIKELY_DELIMITER = Pattern.compile("[|\\t;,^~\\P{ASCII}]");

    private final String delimiter;
    private final Headings headings;
    private final Predicate<List<String>> plausible;
    private final int[] freeText;

    /** With {@code -p}, every line ends with a delimiter. */
    private final boolean trailing;

    Delimited(String delimiter, Headings headings, boolean trailing, Predicate<List<String>> plausible) {
        this.delimiter = delimiter;
        this.headings = headings;
        this.trailing = trailing;
        this.plausible = plausible;
        this.freeText =
                IntStream.range(0, headings.size()).filter(headings::isFreeText).toArray();
    }

    static Optional<String> delimiterOfHeader(String line) {
        Matcher matcher = AFTER_FIRST_HEADING.matcher(line);
        return matcher.find() ? Optional.of(matcher.group(1)) : Optional.empty();
    }

    static String delimiterOfRow(String line) {
        if (line.contains("|")) {
            return "|";
        }
        return LIKELY_DELIMITER
                .matcher(line)
                .results()
                .collect(groupingBy(MatchResult::group, TreeMap::new, counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse("|");
    }

    /** A dump that has been through a spreadsheet has quotation marks, and no bars. */
    static List<String> split(String line, String delimiter) {
        boolean mayQuote = delimiter.charAt(0) != '|';
        List<String> cells = new ArrayList<>(USUAL_WIDTH);
        for (int start = 0; start <= line.length(); ) {
            int close = mayQuote && line.startsWith("\"", start)
                    ? (line + delimiter).indexOf('"' + delimiter, start + 1)
                    : -1;
            int end = close >= 0
                    ? close + 1
                    : delimiter.length() == 1
                            ? line.indexOf(delimiter.charAt(0), start)
                            : line.indexOf(delimiter, start);
            end = end < 0 ? line.length() : end;
            cells.add(close >= 0 ? line.substring(start + 1, close) : line.substring(start, end));
            start = end + delimiter.length();
        }
        return cells;
    }

    @Override
    public Headings headings() {
        return headings;
    }

    @Override
    public boolean truncated(int position, String cell) {
        return false;
    }

    @Override
    public Optional<List<String>> cells(String line, Lines rest) throws IOException {
        long first = rest.number();
        int width = headings.size() + (trailing ? 1 : 0);
        List<String> cells = split(line);
        if (cells.size() < width && continuesLastCell(cells)) {
            return Optional.empty();
        }
        while (cells.size() < width) {
            String more = rest.next();
            if (more == null
                    || IntStream.of(freeText).noneMatch(position -> position < cells.size())
                    || rest.number() - first > MAX_LINES_IN_RECORD) {
                throw rest.error(
                        first,
                        "it has " + cells.size() + " fields where " + width
                                + " are expected; the file is cut off, or its columns are not as named");
            }
            // What a user wrote is never read, so the rest of that cell is dropped.
            List<String> further = split(more);
            cells.addAll(further.subList(1, further.size()));
        }
        return Optional.of(cells.size() == width ? cells : withoutSurplus(cells, cells.size() - width, rest, first));
    }

    /** With commas as the delimiter, the commas inside a list of resources or of nodes are put back. */
    private List<String> split(String line) {
        List<String> cells = split(line, delimiter);
        for (int index = 1; delimiter.equals(",") && index < cells.size(); index++) {
            String before = cells.get(index - 1);
            String cell = cells.get(index);
            boolean sameList = before.contains("=")
                    && cell.contains("=")
                    && !("," + before).contains("," + cell.substring(0, cell.indexOf('=') + 1));
            if (cells.size() > headings.size() && (sameList || before.lastIndexOf('[') > before.lastIndexOf(']'))) {
                cells.set(index - 1, before + "," + cells.remove(index--));
            }
        }
        return cells;
    }

    /** Where the last column is free text, a short line that does not start like a record is the rest of the one before. */
    private boolean continuesLastCell(List<String> cells) {
        int id = headings.position(headings.has(Column.JOB_ID) ? Column.JOB_ID : Column.JOB_ID_RAW);
        boolean startsRecord = cells.size() > 1
                && (id < cells.size() ? Cells.isJobId(cells.get(id)) : headings.isFreeText(cells.size() - 1));
        return !trailing && headings.isFreeText(headings.size() - 1) && !headings.isFreeText(0) && !startsRecord;
    }

    /** Extra delimiters belong to a free-text column: to one that leaves every other cell making sense. */
    private List<String> withoutSurplus(List<String> cells, int surplus, Lines rest, long line) {
        for (int index = freeText.length - 1; index >= 0; index--) {
            List<String> candidate = new ArrayList<>(cells);
            candidate
                    .subList(freeText[index] + 1, freeText[index] + 1 + surplus)
                    .clear();
            if (plausible.test(candidate)) {
                return candidate;
            }
        }
        throw rest.error(
                line,
                "it has " + Text.count(surplus, "field") + " too many; check the columns, or save the dump with: "
                        + Headings.COMMAND);
    }
}
