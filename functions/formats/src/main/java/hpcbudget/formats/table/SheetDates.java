package hpcbudget.formats.table;

import static java.util.Objects.requireNonNullElse;

import hpcbudget.core.common.Text;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Dates and times as people and spreadsheets write them. */
final class SheetDates {
    private static final Pattern WITH_TIME =
            Pattern.compile("(?i)(?<date>.+?)(?:T|,? (?:at )?)(?<hour>\\d\\d?):(?<minute>\\d\\d)"
                    + "(?::(?<second>\\d\\d)(?:[.,]\\d{1,9})?)? ?(?:(?<half>[ap])\\.?m\\.?)? ?(?<zone>[-+a-z(\\[].*)?");
    private static final Pattern ZONE =
            Pattern.compile("(?i)(?:Z|UTC|GMT)? ?(?<offset>[-+]\\d\\d?(?::?\\d\\d)?)?(?: UTC| ?\\[[\\w/+-]+])?");
    private static final Pattern WEEKDAY =
            Pattern.compile("(?i)^(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?\\.?,? ");
    private static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)(/|-|\\. ?)(\\d\\d?)\\2(\\d{4}|\\d\\d)");
    private static final List<Pattern> CLEAR_FORMS = Stream.of(
                    "(?<y>\\d{4})[-/. ](?<m>\\d\\d?|[a-z]{3,9})[-/. ](?<d>\\d\\d?)",
                    "(?<y>\\d{4})(?<m>\\d\\d)(?<d>\\d\\d)",
                    "(?<d>\\d\\d?)(?:st|nd|rd|th|\\.)?[-/ ]?(?<m>[a-z]{3,9})\\.?,?[-/ ]?(?<y>\\d{4}|\\d\\d)",
                    "(?<m>[a-z]{3,9})\\.?[-/ ](?<d>\\d\\d?)(?:st|nd|rd|th)?(?:, ?|[-/ ])(?<y>\\d{4}|\\d\\d)")
            .map(form -> Pattern.compile(form, Pattern.CASE_INSENSITIVE))
            .toList();
    private static final Pattern SERIAL = Pattern.compile("[3-6]\\d{4}(\\.\\d+)?");
    private static final Pattern UNIX_TIME = Pattern.compile("[12]\\d{9}");
    private static final Pattern ZONE_IN_HEADING =
            Pattern.compile("(?<=[(\\[, ])(?:(?i:UTC|GMT)(?: ?[-+]\\d\\d?(?::?\\d\\d)?)?|[-+]\\d\\d:?\\d\\d"
                    + "|(?:Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific|US|Canada|Etc)/[\\w/+-]+"
                    + "|[A-Z]{1,3}T|MES?Z|MSK|(?i:local|eastern|central|mountain|pacific))(?![\\p{L}\\d])");
    private static final LocalDate LAST_DAY = LocalDate.of(2199, 12, 31);
    private static final int MAX_LENGTH = 80;
    private static final int SECONDS_IN_DAY = 86_400;

    enum Order {
        DAY_FIRST,
        MONTH_FIRST
    }

    /** A date and time as they were written, and whatever followed the time. */
    record Written(LocalDateTime local, String zone) {
        /** Finance systems write a day such as 9999-12-31 for what has no end. */
        LocalDate day() {
            return meansNoEnd() ? LAST_DAY : local.toLocalDate();
        }

        private boolean meansNoEnd() {
            return local.getYear() >= 2999 && local.getMonth() == Month.DECEMBER && local.getDayOfMonth() == 31;
        }

        Instant instant() {
            if (meansNoEnd()) {
                throw new IllegalArgumentException(
                        local.toLocalDate() + " is too far from now; if it stands for no end, leave the cell empty");
            }
            Matcher parts = ZONE.matcher(zone);
            try {
                if (parts.matches()) {
                    String offset = requireNonNullElse(parts.group("offset"), "Z");
                    return local.toInstant(ZoneOffset.of(offset.replaceFirst("^([-+])(\\d:)", "$10$2")));
                }
                if (zone.contains("/")) {
                    return local.atZone(ZoneId.of(zone)).toInstant();
                }
            } catch (DateTimeException e) {
                throw unknownZone();
            }
            throw unknownZone();
        }

        private IllegalArgumentException unknownZone() {
            return new IllegalArgumentException(Text.quote(zone)
                    + " does not say for certain which time zone is meant; write UTC, or an offset such as +01:00");
        }
    }

    private SheetDates() {}

    /** The zone that a heading such as {@code Start (UTC+2)} names, or nothing. */
    static String zoneIn(String heading) {
        return ZONE_IN_HEADING
                .matcher(tidy(heading))
                .results()
                .map(MatchResult::group)
                .findFirst()
                .orElse("");
    }

    static boolean resembles(String cell, Sheet.Kind kind) {
        try {
            parse(cell, kind, dotted -> Optional.of(Order.DAY_FIRST));
            return true;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    /** Dates with points tell nothing about those with slashes, since a spreadsheet leaves alone what it does not take for a date. */
    static Optional<Order> orderShownBy(String cell, boolean dotted) {
        Matcher parts = YEAR_LAST.matcher(cell.length() > MAX_LENGTH ? "" : tidy(cell));
        return parts.lookingAt() && isDotted(parts) == dotted ? order(parts) : Optional.empty();
    }

    /** @param order is asked only about a date such as {@code 1/2/2025}, and is told whether it has points in it */
    static Written parse(String cell, Sheet.Kind kind, Function<Boolean, Optional<Order>> order) {
        if (cell.length() > MAX_LENGTH) {
            throw notADate(cell);
        }
        if (SERIAL.matcher(cell).matches()) {
            return new Written(
                    ofSerial(new BigDecimal(cell), kind)
                            .orElseThrow(
                                    () -> new IllegalArgumentException(
                                            Text.quote(cell)
                                                    + " is a spreadsheet's number for a day, which differs between workbooks; format the column as dates, and save it again")),
                    "");
        }
        if (UNIX_TIME.matcher(cell).matches()) {
            return new Written(LocalDateTime.ofEpochSecond(Long.parseLong(cell), 0, ZoneOffset.UTC), "Z");
        }
        String text = tidy(cell);
        Matcher timed = WITH_TIME.matcher(text);
        try {
            Written written = timed.matches()
                    ? new Written(
                            date(timed.group("date"), order).atTime(time(timed)),
                            requireNonNullElse(timed.group("zone"), ""))
                    : new Written(date(text, order).atStartOfDay(), "");
            if (written.local().getYear() < 1990 || written.day().isAfter(LAST_DAY)) {
                throw new IllegalArgumentException(Text.quote(cell) + " is too far from now; check the year");
            }
            return written;
        } catch (DateTimeException e) {
            throw notADate(cell);
        }
    }

    /** A workbook keeps a time as the days since the start of its date system. */
    static Optional<LocalDateTime> ofSerial(BigDecimal days, Sheet.Kind kind) {
        Optional<LocalDate> dayZero = switch (kind) {
            case WORKBOOK -> Optional.of(LocalDate.of(1899, 12, 30));
            case WORKBOOK_1904 -> Optional.of(LocalDate.of(1904, 1, 1));
            case COMMAS, SPACES, OTHER_TEXT -> Optional.empty();
        };
        return dayZero.filter(day -> days.signum() > 0 && days.compareTo(BigDecimal.valueOf(3_000_000)) < 0)
                .map(day -> day.atStartOfDay()
                        .plusSeconds(days.multiply(BigDecimal.valueOf(SECONDS_IN_DAY))
                                .setScale(0, RoundingMode.HALF_UP)
                                .longValue()));
    }

    private static String tidy(String cell) {
        return WEEKDAY.matcher(
                        cell.replaceAll("\\h+", " ").replaceFirst("^'", "").replaceAll("[‐‑–−]", "-"))
                .replaceFirst("");
    }

    private static LocalDate date(String text, Function<Boolean, Optional<Order>> settle) {
        for (Pattern form : CLEAR_FORMS) {
            Matcher parts = form.matcher(text);
            if (parts.matches()) {
                return LocalDate.of(
                        year(parts.group("y")), month(parts.group("m")), Integer.parseInt(parts.group("d")));
            }
        }
        Matcher parts = YEAR_LAST.matcher(text);
        if (!parts.matches()) {
            throw new DateTimeException(text);
        }
        if (parts.group(2).equals("-") && parts.group(4).length() == 2) {
            throw new IllegalArgumentException(
                    Text.quote(text) + " could have the year first or last; write it as in 2025-03-31");
        }
        int first = Integer.parseInt(parts.group(1));
        int second = Integer.parseInt(parts.group(3));
        boolean dayFirst = first == second
                || order(parts)
                                .or(() -> settle.apply(isDotted(parts)))
                                .orElseThrow(
                                        () -> new IllegalArgumentException(
                                                Text.quote(text)
                                                        + " could have the day or the month first, and the other dates do not settle it; write it as in 2025-03-31"))
                        == Order.DAY_FIRST;
        return LocalDate.of(year(parts.group(4)), dayFirst ? second : first, dayFirst ? first : second);
    }

    private static Optional<Order> order(Matcher yearLast) {
        return Integer.parseInt(yearLast.group(1)) > 12
                ? Optional.of(Order.DAY_FIRST)
                : Integer.parseInt(yearLast.group(3)) > 12 ? Optional.of(Order.MONTH_FIRST) : Optional.empty();
    }

    private static boolean isDotted(Matcher yearLast) {
        return yearLast.group(2).startsWith(".");
    }

    private static int year(String digits) {
        return Integer.parseInt(digits) + (digits.length() == 2 ? 2000 : 0);
    }

    private static Month month(String text) {
        return Character.isDigit(text.charAt(0))
                ? Month.of(Integer.parseInt(text))
                : Stream.of(Month.values())
                        .filter(month -> month.name().startsWith(text.toUpperCase(Locale.ROOT)))
                        .findFirst()
                        .orElseThrow(() -> new DateTimeException(text));
    }

    private static LocalTime time(Matcher timed) {
        int hour = Integer.parseInt(timed.group("hour"));
        String half = timed.group("half");
        if (half != null && hour <= 12) {
            hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
        }
        return LocalTime.of(
                hour,
                Integer.parseInt(timed.group("minute")),
                Integer.parseInt(requireNonNullElse(timed.group("second"), "0")));
    }

    private static IllegalArgumentException notADate(String cell) {
        return new IllegalArgumentException(Text.quote(cell) + " is not a date; write it as in 2025-03-31");
    }
}
