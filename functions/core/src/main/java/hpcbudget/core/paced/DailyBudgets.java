package hpcbudget.core.paced;

import hpcbudget.core.group.Budget;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.Roster;
import hpcbudget.core.terms.Terms;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.GroupName;
import hpcbudget.core.value.Money;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Each group's budget, day by day, under the terms that were in force on each. */
public final class DailyBudgets {
    private static final int DAYS_IN_YEAR = 365;

    private record Stretch(DateRange days, Budget budget) {}

    private final Map<GroupName, List<Stretch>> byGroup = new HashMap<>();

    public DailyBudgets(Terms<BudgetRow> terms, DateRange span) {
        Roster listed =
                new Roster(terms.current().stream().map(BudgetRow::group).toList());
        for (DateRange days : terms.stretches().stream()
                .map(span::within)
                .filter(each -> each.length() > 0)
                .toList()) {
            for (BudgetRow row : terms.inForce(days.first()).values()) {
                // A group that has been renamed is known by its account.
                GroupName name = listed.named(row.group().name())
                        .or(() -> listed.withAccount(row.group().account().name()))
                        .orElse(row.group())
                        .name();
                byGroup.computeIfAbsent(name, unused -> new ArrayList<>())
                        .add(new Stretch(days, row.group().budget()));
            }
        }
    }

    /** Division comes last, so the days of a period that is a year add up to exactly the annual budget, leap year or not. */
    public Money of(GroupName group, DateRange days, DateRange period) {
        long year = Math.abs(period.length() - DAYS_IN_YEAR) <= 1 ? period.length() : DAYS_IN_YEAR;
        return sum(group, days, Budget.Per.WEEK)
                .scaled(1, 7)
                .plus(sum(group, days, Budget.Per.YEAR).scaled(1, year));
    }

    private Money sum(GroupName group, DateRange days, Budget.Per per) {
        Money sum = Money.ZERO;
        for (Stretch stretch : byGroup.getOrDefault(group, List.of())) {
            if (stretch.budget().per() == per) {
                sum = sum.plus(stretch.budget()
                        .amount()
                        .times(stretch.days().within(days).length()));
            }
        }
        return sum;
    }
}
