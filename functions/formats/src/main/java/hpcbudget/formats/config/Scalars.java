package hpcbudget.formats.config;

import hpcbudget.core.common.Text;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.regex.Pattern;

/** Parsers for single values of the configuration. Each refuses with the cause and the remedy. */
public final class Scalars {
    private static final Pattern DECIMAL = Pattern.compile("\\d{1,10}(\\.\\d{1,12})?");

    private Scalars() {}

    static String text(String text) {
        if (text.isEmpty() || !Text.oneLine(text).equals(text)) {
            throw new IllegalArgumentException("it needs one line of text");
        }
        return text;
    }

    static boolean flag(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default ->
                throw new IllegalArgumentException(Text.quote(text) + " is neither true nor false; write one of those");
        };
    }

    static int between(String text, int least, int most) {
        if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < least || Integer.parseInt(text) > most) {
            throw new IllegalArgumentException(
                    Text.quote(text) + " will not do; write a whole number from " + least + " to " + most);
        }
        return Integer.parseInt(text);
    }

    public static BigDecimal decimal(String text) {
        if (!DECIMAL.matcher(text).matches()) {
            throw new IllegalArgumentException(Text.quote(text)
                    + " will not do; write a number of 0 or more, with a point for decimals and no other signs");
        }
        return new BigDecimal(text).stripTrailingZeros();
    }

    public static BigDecimal positive(String text) {
        BigDecimal number = decimal(text);
        if (number.compareTo(new BigDecimal("0.000001")) < 0) {
            throw new IllegalArgumentException("it must be more than 0");
        }
        return number;
    }

    public static LocalDate date(String text) {
        try {
            LocalDate day = LocalDate.parse(text);
            if (day.getYear() < 1990 || day.getYear() >= 2200) {
                throw new IllegalArgumentException(text + " is too far from now; check the year");
            }
            return day;
        } catch (DateTimeParseException e) {
            throw new IllegalArgumentException(Text.quote(text) + " is not a date; write it as in 2025-03-31", e);
        }
    }

    public static ZoneId zone(String text) {
        try {
            return ZoneId.of(text);
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    Text.quote(text) + " is not a time zone; write one such as UTC or Europe/Oslo", e);
        }
    }
}
