package hpcbudget.core.policy.corelimit;

import hpcbudget.core.common.Cores;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.policy.PolicyStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One decision for one group, with every step of it.
 *
 * @param budget the weekly budget that is in force now
 * @param windowBudget the one that {@code window} had while it ran, boosts included
 * @param cost what the group spent in {@code window}
 * @param byFormula the limit before the site's options
 * @param afterStep the limit after the largest step, and before the floor
 */
public record CoreLimit(
        GroupName group,
        DateRange window,
        Money budget,
        Money windowBudget,
        Money cost,
        Money corePrice,
        Cores defaultLimit,
        Cores byFormula,
        Cores afterStep,
        Cores limit)
        implements PolicyStatus {

    /** The days that a decision looks back on, with the budget that they had and what was spent in them. */
    public record Window(DateRange days, Money budget, Money cost) {}

    public static CoreLimit decide(
            GroupName group,
            Money budget,
            Window window,
            Money corePrice,
            CoreLimitRules rules,
            @Nullable CoreLimit lastWeek) {
        long defaultLimit = budget.micros() / corePrice.micros();
        Money cost = window.cost();
        Money judgedBy = budget.atLeast(window.budget());
        long byFormula =
                cost.exceeds(judgedBy) ? ExactMath.scale(defaultLimit, judgedBy.micros(), cost.micros()) : defaultLimit;
        long afterStep =
                lastWeek == null ? byFormula : withinStep(byFormula, defaultLimit, lastWeek, rules.maxStepPercent());
        long limit = budget.isZero() ? 0 : Math.max(afterStep, rules.floor().count());
        return new CoreLimit(
                group,
                window.days(),
                budget,
                window.budget(),
                cost,
                corePrice,
                new Cores(defaultLimit),
                new Cores(byFormula),
                new Cores(afterStep),
                new Cores(limit));
    }

    /** Last week's limit is first scaled to today's budget, so that a new budget takes effect at once. */
    private static long withinStep(long wanted, long defaultLimit, CoreLimit lastWeek, int maxStepPercent) {
        if (lastWeek.defaultLimit.count() == 0) {
            return wanted;
        }
        long from = ExactMath.scale(lastWeek.afterStep.count(), defaultLimit, lastWeek.defaultLimit.count());
        long step = Math.max(1, ExactMath.scale(defaultLimit, maxStepPercent, 100));
        return Math.max(from - step, Math.min(from + step, wanted));
    }

    /** Spending what was allowed then is no overspend, and neither is spending what is allowed now. */
    public Money judgedBy() {
        return budget.atLeast(windowBudget);
    }

    /** Whether the group has fewer cores than its budget buys. */
    public boolean reduced() {
        return limit.count() < defaultLimit.count();
    }

    public Money overspend() {
        return cost.minus(judgedBy());
    }

    @Override
    public boolean overBudget() {
        return cost.exceeds(judgedBy());
    }

    @Override
    public List<String> arithmetic() {
        List<String> steps = new ArrayList<>();
        steps.add(budget + " a week buys " + defaultLimit + " at " + corePrice.inFull() + " each.");
        if (!windowBudget.equals(budget) && !windowBudget.isZero()) {
            steps.add("The budget for " + window + " was " + windowBudget
                    + ". Those days are judged by the larger of the two, " + judgedBy() + ".");
        }
        steps.add(
                overBudget()
                        ? cost + " is over budget, so the limit is " + defaultLimit.count() + " × " + judgedBy() + " ÷ "
                                + cost + " = " + byFormula + ", rounded down."
                        : cost + " is within budget, so nothing is taken off.");
        if (!afterStep.equals(byFormula)) {
            steps.add("The limit moves only so far in a week, which makes it " + afterStep + ".");
        }
        if (!limit.equals(afterStep)) {
            steps.add("No group with a budget gets fewer than " + limit + ".");
        }
        return steps;
    }

    @Override
    public String summary() {
        return cost + " of " + judgedBy() + ": " + limit;
    }

    @Override
    public String outcome() {
        return limit.toString();
    }

    @Override
    public Optional<String> concern() {
        return overBudget() ? Optional.of("Over budget by " + overspend() + " last week") : Optional.empty();
    }

    @Override
    public Optional<Money> priceOf(ServiceUnits units) {
        return Optional.of(corePrice.scaled(units, ServiceUnits.CORE_WEEK));
    }

    @Override
    public Optional<Cores> coresAtOnce() {
        return Optional.of(limit);
    }
}
