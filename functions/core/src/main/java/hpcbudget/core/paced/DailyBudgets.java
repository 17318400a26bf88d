package hpcbudget.core.paced;

import hpcbudget.core.group.Budget;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.Roster;
import hpcbudget.core.terms.Terms;
import hpcbudget.core.value.DailyTotals;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.GroupName;
import hpcbudget.core.value.Money;
import java.time.LocalDate;

/** Each group's budget, day by day, under the terms that were in force on each. */
public final class DailyBudgets {
    private static final int DAYS_IN_YEAR = 365;

    private final DailyTotals<GroupName> weekly;
    private final DailyTotals<GroupName> annual;

    public DailyBudgets(Terms<BudgetRow> terms, DateRange span) {
        this.weekly = new DailyTotals<>(span);
        this.annual = new DailyTotals<>(span);
        Roster listed =
                new Roster(terms.current().stream().map(BudgetRow::group).toList());
        for (LocalDate day : span.days()) {
            for (BudgetRow row : terms.inForce(day).values()) {
                Budget budget = row.group().budget();
                // A group that has been renamed is known by its account.
                GroupName name = listed.named(row.group().name())
                        .or(() -> listed.withAccount(row.group().account().name()))
                        .orElse(row.group())
                        .name();
                (budget.per() == Budget.Per.WEEK ? weekly : annual)
                        .add(name, day, budget.amount().micros());
            }
        }
    }

    /** Division comes last, so the days of a period that is a year add up to exactly the annual budget, leap year or not. */
    public Money of(GroupName group, DateRange days, DateRange period) {
        long year = Math.abs(period.length() - DAYS_IN_YEAR) <= 1 ? period.length() : DAYS_IN_YEAR;
        return new Money(weekly.sum(group, days) / 7 + annual.sum(group, days) / year);
    }
}
