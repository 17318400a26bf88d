package hpcbudget.core.policy.paced;

import static java.time.temporal.ChronoUnit.DAYS;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.ledger.AvailableBalance;
import hpcbudget.core.ledger.BalanceUnit;
import hpcbudget.core.policy.PolicyStatus;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * Where a paced budget stands.
 *
 * @param budget for the whole period
 * @param released the part of it for the days through {@code releasedThrough}
 * @param advance what may be spent early, out of the rest
 * @param extra what was carried over or granted
 * @param posted what entries have added
 * @param billed the bill for settled days, with any opening spend
 * @param estimated for later days, the larger of their bill so far and their usage at {@code price}
 * @param recent what the last {@link #RECENT_DAYS} whole days cost
 */
public record PacedStatus(
        GroupName group,
        LocalDate day,
        DateRange period,
        Money budget,
        Money released,
        LocalDate releasedThrough,
        Money advance,
        Money extra,
        Money posted,
        Money billed,
        Money estimated,
        Money recent,
        UnitPrice price)
        implements PolicyStatus {
    static final int RECENT_DAYS = 14;

    public Money total() {
        return budget.plus(extra).plus(posted);
    }

    public Money allowance() {
        return released.plus(advance).plus(extra).plus(posted);
    }

    public Money spent() {
        return billed.plus(estimated);
    }

    public Money available() {
        return allowance().minus(spent());
    }

    public boolean active() {
        return period.contains(day);
    }

    /** What it has spent in a week, lately. */
    public Money weeklyPace() {
        return recent.scaled(7, Math.max(1, Math.min(RECENT_DAYS, DAYS.between(period.first(), day))));
    }

    /** The day on which jobs would begin to wait if it kept its recent pace, if that is within the period. */
    public Optional<LocalDate> runsOut() {
        if (!active() || (weeklyPace().micros() <= 0 && available().micros() > 0)) {
            return Optional.empty();
        }
        if (available().micros() <= 0) {
            return Optional.of(day);
        }
        Money toCome = budget.minus(released).minus(advance);
        long weeklyRelease = toCome.scaled(7, Math.max(1, DAYS.between(releasedThrough, period.last())))
                .micros();
        long pace = weeklyPace().micros();
        long days = ExactMath.scale(available().plus(toCome).micros(), 7, pace);
        if (pace > weeklyRelease) {
            days = Math.min(days, ExactMath.scale(available().micros(), 7, pace - weeklyRelease));
        }
        return days <= DAYS.between(day, period.last()) ? Optional.of(day.plusDays(days)) : Optional.empty();
    }

    @Override
    public Optional<AvailableBalance> openBalance(AccountName account) {
        return active()
                ? Optional.of(new AvailableBalance(
                        group,
                        account,
                        BalanceUnit.USD,
                        period,
                        available().micros(),
                        posted.micros(),
                        price.amount().micros()))
                : Optional.empty();
    }

    @Override
    public boolean overBudget() {
        return Money.ZERO.exceeds(available());
    }

    @Override
    public Optional<String> concern() {
        return runsOut().map(first -> "Runs short on " + first);
    }

    @Override
    public Optional<Money> priceOf(ServiceUnits units) {
        return Optional.of(price.of(units));
    }

    @Override
    public List<String> arithmetic() {
        Money more = allowance().minus(released);
        return List.of(
                "Of " + budget + " for " + period + ", " + released + " is for the days through " + releasedThrough
                        + "."
                        + (more.isZero()
                                ? ""
                                : " With " + more + " advanced, carried over, granted or entered, the allowance is "
                                        + allowance() + "."),
                billed + " is billed for settled days, and " + estimated + " estimated for later ones at " + price
                        + ".",
                active()
                        ? allowance() + " less " + spent() + " leaves " + available() + " available."
                        : "The period has ended, so nothing is available.");
    }

    @Override
    public String summary() {
        return available() + " available";
    }
}
