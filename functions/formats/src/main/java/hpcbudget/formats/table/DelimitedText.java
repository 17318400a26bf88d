package hpcbudget.formats.table;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import hpcbudget.formats.input.FileContent;
import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads a table separated by tabs, semicolons, bars, commas or spaces, whichever fits. */
final class DelimitedText {
    private static final List<Character> DELIMITERS = List.of('\t', ';', '|', ',', ' ');
    private static final Pattern EXCEL_HINT = Pattern.compile("\"?sep=.?\"?", Pattern.CASE_INSENSITIVE);
    private static final int MAX_ROW_LENGTH = 200_000;

    private final String file;
    private final SizeLimit limit;

    private DelimitedText(String file, SizeLimit limit) {
        this.file = file;
        this.limit = limit;
    }

    static Sheet read(FileContent content, SizeLimit limit, Predicate<Row> isHeader) {
        DelimitedText text = new DelimitedText(content.name(), limit);
        Supplier<Reader> readers = content.readers();
        char delimiter = text.delimiter(text.sample(readers.get()), isHeader);
        Sheet.Kind kind = switch (delimiter) {
            case ',' -> Sheet.Kind.COMMAS;
            case ' ' -> Sheet.Kind.SPACES;
            default -> Sheet.Kind.OTHER_TEXT;
        };
        return new Sheet(content.name(), kind, visitor -> text.scan(readers.get(), delimiter, visitor), isHeader);
    }

    private List<String> sample(Reader reader) {
        List<String> lines = new ArrayList<>();
        Guard guard = new Guard(reader);
        Iterator<String> all = new BufferedReader(guard).lines().iterator();
        long number = 1;
        try {
            for (; lines.size() < Sheet.TOP_ROWS && all.hasNext(); number++) {
                String line = all.next();
                if (!line.isBlank()) {
                    lines.add(line);
                }
                guard.startRow();
            }
        } catch (RowTooLongException e) {
            throw tooLong(number);
        }
        return lines;
    }

    private BadInputException tooLong(long line) {
        return new BadInputException(
                file,
                line,
                "the row has more than " + Text.count(MAX_ROW_LENGTH, "character")
                        + "; close any quotation mark in it, and check that it is the right file");
    }

    private char delimiter(List<String> sample, Predicate<Row> isHeader) {
        char delimiter = ',';
        long best = 0;
        for (char candidate : DELIMITERS) {
            long fit = Stream.concat(sample.stream(), joinedAcrossQuotes(sample))
                    .mapToLong(line -> fit(line, candidate, isHeader))
                    .sum();
            if (fit > best) {
                best = fit;
                delimiter = candidate;
            }
        }
        return delimiter;
    }

    /** A heading that is wrapped inside its cell spreads the header over several lines. */
    private static Stream<String> joinedAcrossQuotes(List<String> sample) {
        List<String> joined = new ArrayList<>();
        String open = "";
        for (String line : sample) {
            boolean odd = line.chars().filter(each -> each == '"').count() % 2 == 1;
            if (odd && !open.isEmpty()) {
                joined.add(open + line);
                open = "";
            } else if (odd || !open.isEmpty()) {
                open += line + " ";
            }
        }
        return joined.stream();
    }

    /** A header settles the matter; otherwise each line that splits into a name and an amount is a vote. */
    private long fit(String line, char delimiter, Predicate<Row> isHeader) {
        List<Row> rows = new ArrayList<>();
        try {
            scan(new StringReader(line), delimiter, rows::add);
        } catch (BadInputException doesNotFit) {
            return 0;
        }
        return rows.stream()
                .filter(row -> row.hasContent() || row.cell(0).equals("#"))
                .mapToLong(row -> isHeader.test(row)
                        ? (delimiter == ' ' ? 1 : 2) * 2L * Sheet.TOP_ROWS
                        : !row.cell(row.start()).contains(" ") && Numbers.resembles(row.cell(row.start() + 1)) ? 1 : 0)
                .sum();
    }

    private void scan(Reader reader, char delimiter, Predicate<Row> visitor) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreEmptyLines(false)
                .setIgnoreSurroundingSpaces(delimiter != ' ')
                .get();
        Guard guard = new Guard(reader);
        long line = 1;
        try (CSVParser parser = CSVParser.parse(guard, format)) {
            for (CSVRecord record : parser) {
                limit.requireRow(file, line);
                Row row = new Row(line, Arrays.asList(record.values()));
                boolean hint = line == 1 && EXCEL_HINT.matcher(row.cell(0)).matches();
                if (!hint && !visitor.test(delimiter == ' ' ? new Row(line, row.filled()) : row)) {
                    return;
                }
                guard.startRow();
                line = parser.getCurrentLineNumber() + 1;
            }
        } catch (IOException | UncheckedIOException e) {
            throw new BadInputException(
                    file,
                    line,
                    "a quotation mark is not closed, or has text after it; put the whole cell inside one pair");
        } catch (RowTooLongException e) {
            throw tooLong(line);
        }
    }

    private static final class RowTooLongException extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** Keeps from the parser a row that would fill the memory, and the stray quotation marks that a comment may hold. */
    private static final class Guard extends FilterReader {
        private enum Place {
            MARGIN,
            COMMENT,
            CELLS
        }

        private Place place = Place.MARGIN;
        private int rowLength;

        Guard(Reader in) {
            super(in);
        }

        void startRow() {
            rowLength = 0;
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            if (rowLength > MAX_ROW_LENGTH) {
                throw new RowTooLongException();
            }
            int count = in.read(buffer, offset, length);
            for (int index = offset; index < offset + count; index++) {
                char each = buffer[index];
                if (each == '\n') {
                    place = Place.MARGIN;
                } else if (place == Place.MARGIN && each != ' ' && each != '\t') {
                    place = each == '#' ? Place.COMMENT : Place.CELLS;
                } else if (place == Place.COMMENT && each == '"') {
                    buffer[index] = ' ';
                }
            }
            rowLength += count;
            return count;
        }
    }
}
