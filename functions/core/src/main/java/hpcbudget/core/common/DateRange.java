package hpcbudget.core.common;

import static java.time.ZoneOffset.UTC;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.TemporalAdjusters;
import java.util.List;
import java.util.stream.LongStream;

/** UTC days, both ends included. A range that ends before it starts is empty. */
public record DateRange(LocalDate first, LocalDate last) {
    public static final DateRange ALWAYS = new DateRange(LocalDate.MIN, LocalDate.MAX);

    public static LocalDate dayOf(Instant instant) {
        return LocalDate.ofInstant(instant, UTC);
    }

    /** For seconds since the epoch. */
    public static LocalDate dayOf(long second) {
        return LocalDate.ofEpochDay(Math.floorDiv(second, 86_400L));
    }

    public static Instant startOf(LocalDate day) {
        return day.atStartOfDay(UTC).toInstant();
    }

    public static LocalDate mondayOf(LocalDate day) {
        return day.with(TemporalAdjusters.previousOrSame(DayOfWeek.MONDAY));
    }

    public static LocalDate sundayOf(LocalDate day) {
        return mondayOf(day).plusDays(6);
    }

    public static LocalDate earlier(LocalDate one, LocalDate other) {
        return one.isBefore(other) ? one : other;
    }

    public static LocalDate later(LocalDate one, LocalDate other) {
        return one.isAfter(other) ? one : other;
    }

    public static DateRange sevenDaysBefore(LocalDate day) {
        return new DateRange(day.minusDays(7), day.minusDays(1));
    }

    public static DateRange sevenDaysFrom(LocalDate day) {
        return new DateRange(day, day.plusDays(6));
    }

    public static DateRange of(LocalDate day) {
        return new DateRange(day, day);
    }

    public static DateRange of(YearMonth month) {
        return new DateRange(month.atDay(1), month.atEndOfMonth());
    }

    public long length() {
        return Math.max(0, last.toEpochDay() - first.toEpochDay() + 1);
    }

    public boolean contains(LocalDate day) {
        return !day.isBefore(first) && !day.isAfter(last);
    }

    public boolean overlaps(DateRange other) {
        return within(other).length() > 0;
    }

    public DateRange within(DateRange other) {
        return new DateRange(later(first, other.first), earlier(last, other.last));
    }

    /** From the earlier of the first days to the later of the last. */
    public DateRange spanning(DateRange other) {
        return new DateRange(earlier(first, other.first), later(last, other.last));
    }

    public List<LocalDate> days() {
        return LongStream.range(0, length()).mapToObj(first::plusDays).toList();
    }

    @Override
    public String toString() {
        return first + " to " + last;
    }
}
