package hpcbudget.core.notice;

import hpcbudget.core.value.DateRange;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Dates as a letter gives them. */
final class Dates {
    private static final DateTimeFormatter SHORT = DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH);
    private static final DateTimeFormatter FULL = DateTimeFormatter.ofPattern("d MMM yyyy", Locale.ENGLISH);

    private Dates() {}

    static String brief(LocalDate day) {
        return SHORT.format(day);
    }

    static String brief(DateRange days) {
        return brief(days.first()) + " to " + brief(days.last());
    }

    static String full(LocalDate day) {
        return FULL.format(day);
    }
}
