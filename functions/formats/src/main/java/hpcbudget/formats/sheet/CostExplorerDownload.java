package hpcbudget.formats.sheet;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.common.Text;
import hpcbudget.formats.table.Column;
import hpcbudget.formats.table.Row;
import hpcbudget.formats.table.Sheet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The CSV that Cost Explorer's console downloads: a column for each value of a tag or category, headed {@code geo($)}, a row of totals,
 * and a row for each day or hour. This turns it into lines of date, group and cost.
 */
final class CostExplorerDownload {
    static final List<String> HEADINGS = List.of("date", "group", "cost");

    private static final Pattern WITH_UNIT = Pattern.compile("(.*?) ?\\(([^()]+)\\)");
    private static final Pattern MONEY = Pattern.compile("\\p{Sc}|[A-Z]{1,2}\\$|USD|EUR|GBP|JPY|CNY");
    private static final Pattern TOTAL = Pattern.compile("(?i)(total )?(costs?|amount|spend)|total");
    private static final Pattern UNTAGGED = Pattern.compile("(?i)no (tag ?key|cost category)\\b.*");
    private static final Pattern AWS_DIMENSION = Pattern.compile(
            "(?i)service|linked ?account( name)?|region|instance ?type|usage ?type( group)?|(api )?operation"
                    + "|availability ?zone|platform|purchase option|tenancy|database engine|legal entity|billing entity|charge type|resource");

    private static final Pattern FIRST_OF_MONTH =
            Pattern.compile("\\d{4}-\\d\\d-01|0?1(\\.\\d+\\.|[- ]\\p{L}+[- ])\\d+");

    private final Sheet sheet;
    private final Column<?> date;

    /** By position, under the last header that was seen. */
    private final Map<Integer, String> groups = new TreeMap<>();

    private int datePosition;

    private CostExplorerDownload(Sheet sheet, Column<?> date) {
        this.sheet = sheet;
        this.date = date;
    }

    /** Some headings are money. One of them is the total, or else only the one over the dates has no unit. */
    static boolean isHeader(Row row) {
        List<Matcher> withUnit = row.cells().stream()
                .filter(cell -> cell.endsWith(")"))
                .map(WITH_UNIT::matcher)
                .filter(Matcher::matches)
                .toList();
        List<String> money = withUnit.stream()
                .filter(heading -> MONEY.matcher(heading.group(2)).matches()
                        && !heading.group(1).isEmpty())
                .map(heading -> heading.group(1))
                .toList();
        int others = row.filled().size() - withUnit.size();
        return !money.isEmpty() && others > 0 && (others == 1 || money.stream().anyMatch(TOTAL.asMatchPredicate()));
    }

    /** The name of the tag stands over the dates. */
    private static int datePosition(Row header) {
        return IntStream.range(0, header.cells().size())
                .filter(position -> !header.cell(position).isEmpty()
                        && !WITH_UNIT.matcher(header.cell(position)).matches())
                .findFirst()
                .orElseThrow();
    }

    static Optional<Row> header(Sheet sheet) {
        return sheet.top().stream().filter(CostExplorerDownload::isHeader).findFirst();
    }

    static Sheet byGroup(Sheet sheet, Row header, Column<?> date) {
        requireDaily(sheet, header, date);
        return sheet.reshaped(() -> new CostExplorerDownload(sheet, date)::lines);
    }

    /** The console's default is a row for each month, under the date of its first day. */
    private static void requireDaily(Sheet sheet, Row header, Column<?> date) {
        List<Row> dated = sheet.top().stream()
                .filter(row -> date.resembles(row.cell(datePosition(header)), sheet.kind()))
                .toList();
        Set<String> dates =
                dated.stream().map(row -> row.cell(datePosition(header))).collect(toSet());
        if (dates.size() > 1 && dates.stream().allMatch(FIRST_OF_MONTH.asMatchPredicate())) {
            throw sheet.error(dated.get(0), "each row is a whole month; download it again with the granularity Daily");
        }
    }

    private List<Row> lines(Row row) {
        if (isHeader(row) && !date.resembles(row.cell(datePosition(row)), sheet.kind())) {
            readHeader(row);
            return List.of(new Row(row.line(), HEADINGS));
        }
        String day = row.cell(datePosition);
        if (groups.isEmpty() || !date.resembles(day, sheet.kind())) {
            // Whether it is a title, a note or a mistake is for the table to say.
            return day.toLowerCase(Locale.ROOT).endsWith("total")
                    ? List.of()
                    : List.of(new Row(
                            row.line(),
                            row.filled().stream().limit(HEADINGS.size()).toList()));
        }
        List<Row> lines = groups.entrySet().stream()
                .filter(group -> !row.cell(group.getKey()).isEmpty())
                .map(group -> new Row(row.line(), List.of(day, group.getValue(), row.cell(group.getKey()))))
                .toList();
        // A day that cost nothing is still a day that the file covers.
        return lines.isEmpty() ? List.of(new Row(row.line(), List.of(day, "", "0"))) : lines;
    }

    private void readHeader(Row header) {
        datePosition = datePosition(header);
        groups.clear();
        for (int position = 0; position < header.cells().size(); position++) {
            Matcher heading = WITH_UNIT.matcher(header.cell(position));
            if (heading.matches() && MONEY.matcher(heading.group(2)).matches()) {
                if (!Set.of("$", "US$", "USD").contains(heading.group(2))) {
                    throw sheet.error(
                            header,
                            "the column " + Text.quote(heading.group())
                                    + " is not in US dollars; convert its amounts, and head it with ($)");
                }
                if (!TOTAL.matcher(heading.group(1)).matches()) {
                    groups.put(position, UNTAGGED.matcher(heading.group(1)).matches() ? "" : heading.group(1));
                }
            }
        }
        if (groups.isEmpty()
                || (AWS_DIMENSION.matcher(header.cell(datePosition)).matches() && !groups.containsValue(""))) {
            throw sheet.error(
                    header,
                    "this download from Cost Explorer does not name the groups; download it again, grouped by the tag or cost category that does");
        }
    }
}
