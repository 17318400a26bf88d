package hpcbudget.core.policy.paced;

import hpcbudget.core.common.DateRange;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** The periods over which budgets are paced. A period of whole months renews by months, and any other by its number of days. */
public record FiscalCalendar(DateRange first, boolean renews) {
    /** The periods that have begun by a day. The last is the one that holds on it, or that has ended. */
    public List<DateRange> through(LocalDate day) {
        List<DateRange> periods = new ArrayList<>(List.of(first));
        while (renews && periods.get(periods.size() - 1).last().isBefore(day)) {
            periods.add(new DateRange(
                    start(periods.size()), start(periods.size() + 1).minusDays(1)));
        }
        return periods;
    }

    public DateRange on(LocalDate day) {
        List<DateRange> periods = through(day);
        return periods.get(periods.size() - 1);
    }

    private LocalDate start(int index) {
        LocalDate next = first.last().plusDays(1);
        long months = ChronoUnit.MONTHS.between(first.first(), next);
        return first.first().plusMonths(months).equals(next)
                ? first.first().plusMonths(months * index)
                : first.first().plusDays(first.length() * index);
    }
}
