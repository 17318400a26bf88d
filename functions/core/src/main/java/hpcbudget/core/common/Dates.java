package hpcbudget.core.common;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Dates as letters and reports give them. */
public final class Dates {
    private static final DateTimeFormatter SHORT = DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH);
    private static final DateTimeFormatter FULL = DateTimeFormatter.ofPattern("d MMM yyyy", Locale.ENGLISH);

    private Dates() {}

    public static String brief(LocalDate day) {
        return SHORT.format(day);
    }

    public static String brief(DateRange days) {
        return brief(days.first()) + " to " + brief(days.last());
    }

    public static String full(LocalDate day) {
        return FULL.format(day);
    }
}
