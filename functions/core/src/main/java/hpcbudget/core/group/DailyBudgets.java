package hpcbudget.core.group;

import static java.util.Comparator.naturalOrder;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.RowHistory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Each group's budget, day by day, under the rows that were in force on each. */
public final class DailyBudgets {

    private final Map<GroupName, List<RowHistory.RowInForce<BudgetRow>>> byGroup = new HashMap<>();

    public DailyBudgets(RowHistory<BudgetRow> budgets, DateRange span) {
        GroupDirectory listed = new GroupDirectory(
                budgets.current().stream().map(BudgetRow::group).toList());
        budgets.rowsInForce(span).forEach(inForce -> {
            Group then = inForce.row().group();
            // A group that has been renamed is known by its account.
            Group now = listed.named(then.name())
                    .or(() -> listed.withAccount(then.account().name()))
                    .orElse(then);
            byGroup.computeIfAbsent(now.name(), unused -> new ArrayList<>()).add(inForce);
        });
    }

    /** Division comes last, so the days of a period that is a year add up to exactly the annual budget, leap year or not. */
    public Money of(GroupName group, DateRange days, DateRange period) {
        long year = Math.abs(period.length() - Budget.DAYS_IN_YEAR) <= 1 ? period.length() : Budget.DAYS_IN_YEAR;
        return sum(group, days, Budget.Per.WEEK)
                .scaled(1, 7)
                .plus(sum(group, days, Budget.Per.YEAR).scaled(1, year));
    }

    Money highestWeekly(GroupName group, DateRange days) {
        return rows(group).stream()
                .filter(inForce -> inForce.days().overlaps(days))
                .map(inForce -> inForce.row().group().budget().perWeek())
                .max(naturalOrder())
                .orElse(Money.ZERO);
    }

    private Money sum(GroupName group, DateRange days, Budget.Per per) {
        Money sum = Money.ZERO;
        for (RowHistory.RowInForce<BudgetRow> inForce : rows(group)) {
            Budget budget = inForce.row().group().budget();
            if (budget.per() == per) {
                sum = sum.plus(budget.amount().times(inForce.days().within(days).length()));
            }
        }
        return sum;
    }

    /** The group's rows, the earliest first. */
    public List<RowHistory.RowInForce<BudgetRow>> rows(GroupName group) {
        return byGroup.getOrDefault(group, List.of());
    }
}
