package hpcbudget.core.policy.paced;

import hpcbudget.core.common.Cores;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A site's rules for pacing.
 *
 * @param leadDays how far ahead of the calendar a group may spend
 * @param carryPercent the most that is carried into a new period, as a share of the last one's budget; nothing for no cap
 * @param countFrom the first day whose bill is complete, for a site that starts in mid-period
 * @param prorate whether the days before that have no budget, rather than an opening spend
 * @param reserve whether only work is admitted whose worst case the budget can pay for
 */
public record PacedRules(
        FiscalCalendar calendar,
        int leadDays,
        OptionalInt carryPercent,
        Optional<LocalDate> countFrom,
        boolean prorate,
        Optional<Cores> maxCores,
        List<TopUp> grants,
        boolean reserve) {
    public static final int DEFAULT_LEAD_DAYS = 28;

    /** Money on top of a budget, all of it available from a day. */
    public record TopUp(GroupName group, Money amount, LocalDate on) {}

    public static PacedRules over(DateRange period, int leadDays, Optional<Cores> maxCores, boolean reserve) {
        return new PacedRules(
                new FiscalCalendar(period, false),
                leadDays,
                OptionalInt.of(0),
                Optional.empty(),
                false,
                maxCores,
                List.of(),
                reserve);
    }

    public boolean carries() {
        return !carryPercent.equals(OptionalInt.of(0));
    }

    List<TopUp> grantsTo(GroupName group, DateRange days) {
        return grants.stream()
                .filter(grant -> grant.group().equals(group) && days.contains(grant.on()))
                .toList();
    }

    /** Whether a period has days with a budget whose bill does not count. */
    boolean needsOpeningSpend(DateRange period) {
        return !budgetedPart(period).equals(billedPart(period));
    }

    /** The periods that bear on a day's balance. */
    List<DateRange> periods(LocalDate today) {
        return carries() ? calendar.through(today) : List.of(calendar.on(today));
    }

    public LocalDate firstDayNeeded(LocalDate today) {
        return billedPart(periods(today).get(0)).first();
    }

    /** The days of a period that have a budget. */
    DateRange budgetedPart(DateRange period) {
        return prorate ? billedPart(period) : period;
    }

    /** The days of a period whose bill counts. */
    DateRange billedPart(DateRange period) {
        return new DateRange(DateRange.later(period.first(), countFrom.orElse(LocalDate.MIN)), period.last());
    }
}
