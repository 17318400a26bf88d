package hpcbudget.formats.table;

import hpcbudget.core.common.Text;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a date as spreadsheets write it, unless its day could be taken for its month. */
public final class SheetDates {
    private static final Pattern MIDNIGHT = Pattern.compile("[T ]0?0:00(:00(\\.0+)?)?Z?$");
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d{1,2})[/-](\\d{1,2})[/-](\\d{4})");
    private static final LocalDate EXCEL_DAY_ZERO = LocalDate.of(1899, 12, 30);
    private static final List<DateTimeFormatter> CLEAR_FORMS = Stream.of(
                    "uuuu-M-d",
                    "uuuu/M/d",
                    "uuuu.M.d",
                    "uuuuMMdd",
                    "d.M.uuuu",
                    "d MMM uuuu",
                    "d-MMM-uuuu",
                    "d MMMM uuuu",
                    "MMM d, uuuu",
                    "MMMM d, uuuu")
            .map(form -> new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(form)
                    .toFormatter(Locale.ENGLISH)
                    .withResolverStyle(ResolverStyle.STRICT))
            .toList();

    private SheetDates() {}

    public static LocalDate parse(String cell, Sheet.Kind kind) {
        if (kind == Sheet.Kind.WORKBOOK && cell.matches("[3-6]\\d{4}")) {
            return EXCEL_DAY_ZERO.plusDays(Long.parseLong(cell));
        }
        String text = yearFirst(MIDNIGHT.matcher(cell).replaceFirst(""));
        return CLEAR_FORMS.stream()
                .flatMap(form -> read(text, form).stream())
                .filter(day -> day.getYear() >= 1990 && day.getYear() < 2200)
                .findFirst()
                .orElseThrow(() ->
                        new IllegalArgumentException(Text.quote(cell) + " is not a date; write it as in 2025-03-31"));
    }

    private static String yearFirst(String text) {
        Matcher parts = YEAR_LAST.matcher(text);
        if (!parts.matches()) {
            return text;
        }
        int first = Integer.parseInt(parts.group(1));
        int second = Integer.parseInt(parts.group(2));
        if (first != second && Math.max(first, second) <= 12) {
            throw new IllegalArgumentException(
                    Text.quote(text) + " could have the day or the month first; write it as in 2025-03-31");
        }
        return parts.group(3) + "-" + Math.min(first, second) + "-" + Math.max(first, second);
    }

    private static Optional<LocalDate> read(String text, DateTimeFormatter form) {
        try {
            return Optional.of(LocalDate.parse(text, form));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
