package hpcbudget.core.policy.paced;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.DailyBudgets;
import hpcbudget.core.group.Group;
import hpcbudget.core.metering.bill.Spend;
import java.time.LocalDate;
import java.util.Optional;

/** A site that starts in mid-period may have no bill for the earlier months. Counting those as free would hand their budget out again. */
final class MidPeriodStart {
    /** A quiet start to a period is no gap. */
    private static final int QUIET_DAYS = 14;

    private final PacedRules rules;
    private final DateRange period;
    private final boolean gap;

    MidPeriodStart(PacedRules rules, DateRange period, LocalDate installed, Spend spend) {
        this.rules = rules;
        this.period = period;
        DateRange opening = new DateRange(period.first(), period.first().plusDays(QUIET_DAYS));
        this.gap = rules.countFrom().isEmpty() && installed.isAfter(opening.last()) && !spend.anyAttributed(opening);
    }

    /** Why a group cannot be enforced yet. One that had no budget in those days has nothing to account for. */
    Optional<Problem> obstacle(Group group, DailyBudgets budgets, boolean hasOpeningSpend) {
        LocalDate counted = gap
                ? period.first().plusDays(QUIET_DAYS)
                : rules.billedPart(period).first();
        if (counted.equals(period.first())
                || (!gap && (rules.prorate() || hasOpeningSpend))
                || budgets.of(group.name(), new DateRange(period.first(), counted.minusDays(1)), period)
                        .isZero()) {
            return Optional.empty();
        }
        Problem problem = gap
                ? Problem.warning(
                                "paced/gap",
                                "The start of the period has no bill",
                                "No cost belongs to any group in the first weeks from " + period.first()
                                        + ", so pacing is not enforced. Say from which day the bill is complete,"
                                        + " and either give each group an openingSpend on the budget sheet, or prorate.")
                        .withFix("paced:\n  countFrom: YYYY-MM-DD\n  prorate: true")
                : Problem.warning(
                        "paced/opening/" + group.name().folded(),
                        group.name() + " has no opening spend",
                        "Its pacing is not enforced until the budget sheet's openingSpend column says what it spent before "
                                + counted + ", or paced.prorate is true.");
        return Optional.of(problem.failing(group.enforced()));
    }
}
