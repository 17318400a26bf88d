package hpcbudget.formats.table;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import hpcbudget.formats.input.InputFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads a table separated by tabs, semicolons, bars, commas or spaces, whichever fits. */
final class DelimitedText {
    private static final List<Character> DELIMITERS = List.of('\t', ';', '|', ',', ' ');
    private static final Pattern EXCEL_HINT =
            Pattern.compile("\\A\"?sep=.\"?$", Pattern.MULTILINE | Pattern.CASE_INSENSITIVE);
    private static final int LINES_SAMPLED = 50;
    private static final int MAX_LINE_LENGTH = 20_000;

    private DelimitedText() {}

    static Sheet read(InputFile file, Predicate<Row> isHeader) {
        String text = EXCEL_HINT.matcher(file.text()).replaceFirst("");
        if (text.lines().count() > Sheet.MAX_ROWS) {
            throw Sheet.tooLong(file);
        }
        if (text.lines().anyMatch(line -> line.length() > MAX_LINE_LENGTH)) {
            throw new BadInputException(file.name() + ": it has a line of more than "
                    + Text.count(MAX_LINE_LENGTH, "character") + "; check that it is the right file");
        }
        List<String> sample = text.lines()
                .filter(line -> !line.isBlank())
                .limit(LINES_SAMPLED)
                .toList();
        char delimiter = ',';
        long best = 0;
        for (char candidate : DELIMITERS) {
            long fit = sample.stream()
                    .mapToLong(line -> fit(file, line, candidate, isHeader))
                    .sum();
            if (fit > best) {
                best = fit;
                delimiter = candidate;
            }
        }
        Sheet.Kind kind = switch (delimiter) {
            case ',' -> Sheet.Kind.COMMAS;
            case ' ' -> Sheet.Kind.SPACES;
            default -> Sheet.Kind.OTHER_TEXT;
        };
        return new Sheet(kind, rows(file, text, delimiter));
    }

    /** A header settles the matter; otherwise each line that splits into a name and an amount is a vote. */
    private static long fit(InputFile file, String line, char delimiter, Predicate<Row> isHeader) {
        try {
            return rows(file, line, delimiter).stream()
                    .mapToLong(row -> isHeader.test(row)
                            ? (delimiter == ' ' ? 1 : 2) * 2L * LINES_SAMPLED
                            : !row.cell(0).contains(" ") && Amounts.resembles(row.cell(1)) ? 1 : 0)
                    .sum();
        } catch (BadInputException doesNotFit) {
            return 0;
        }
    }

    private static List<Row> rows(InputFile file, String text, char delimiter) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreEmptyLines(false)
                .setIgnoreSurroundingSpaces(delimiter != ' ')
                .get();
        // A comment may hold a stray quotation mark, so it is blanked before the parser sees it.
        String withoutComments = text.lines()
                .map(each -> each.stripLeading().startsWith("#") ? "" : each)
                .collect(joining("\n"));
        List<Row> rows = new ArrayList<>();
        long line = 1;
        try (CSVParser parser = CSVParser.parse(withoutComments, format)) {
            for (CSVRecord record : parser) {
                Row row = new Row(line, record.toList());
                if (row.hasContent()) {
                    rows.add(delimiter == ' ' ? new Row(line, row.filled()) : row);
                }
                line = parser.getCurrentLineNumber() + 1;
            }
        } catch (IOException | UncheckedIOException e) {
            throw new BadInputException(
                    file.name(),
                    line,
                    "a quotation mark is not closed, or has text after it; put the whole cell inside one pair");
        }
        return rows;
    }
}
