package hpcbudget.core.report.status;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Dates;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A budget and what has become of it, whatever policy keeps it. Amounts are in millionths of the unit.
 *
 * @param unit what the amounts count, in the plural; empty for dollars
 * @param period the days that the budget is for
 * @param weeklyPace what has been spent in a week, lately
 * @param waitsFrom the day from which new jobs wait at that pace, if it is within the period
 */
public record BudgetPosition(
        String unit,
        DateRange period,
        long budget,
        long spent,
        long weeklyPace,
        @Nullable LocalDate waitsFrom) {
    public static BudgetPosition inDollars(
            DateRange period, Money budget, Money spent, Money weeklyPace, Optional<LocalDate> waitsFrom) {
        return new BudgetPosition(
                "", period, budget.micros(), spent.micros(), weeklyPace.micros(), waitsFrom.orElse(null));
    }

    public boolean inDollars() {
        return unit.isEmpty();
    }

    public long left() {
        return budget - spent;
    }

    /** What would be left at the period's end at the recent pace. */
    public long unused(LocalDate today) {
        return Math.max(
                0, left() - ExactMath.scale(Math.max(0, weeklyPace), new DateRange(today, period.last()).length(), 7));
    }

    public String show(long micros) {
        return inDollars() ? new Money(micros).toString() : new ServiceUnits(micros) + " " + unit;
    }

    /** For example "$700.00 left until 16 Mar 2025". */
    public String remainder(LocalDate today) {
        return today.isAfter(period.last())
                ? "its budget ended on " + Dates.full(period.last())
                : (left() > 0 ? show(left()) : "nothing") + " left until " + Dates.full(period.last());
    }

    List<LabelledValue> figures() {
        return List.of(
                new LabelledValue("Budget, " + Dates.brief(period), show(budget)),
                new LabelledValue("Spent", show(spent)),
                new LabelledValue("Left", show(left())));
    }
}
