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
import hpcbudget.core.policy.UnitPrice;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a paced budget stands.
 *
 * @param covered whether a row of the budget sheet holds on the day
 * @param budget for the whole period
 * @param released the part of it for the days through {@code releasedThrough}
 * @param advance what may be spent early, out of the rest
 * @param extra what was carried over or granted
 * @param posted what entries have added
 * @param billed the bill for settled days, with any opening spend
 * @param estimated for later days, the larger of their bill so far and their usage at {@code price}
 * @param billedSoFar the part of {@code estimated} that is no estimate, if that is on record
 * @param recent what the last {@link #RECENT_DAYS} whole days cost
 */
public record PacedStatus(
        GroupName group,
        LocalDate day,
        DateRange period,
        boolean covered,
        Money budget,
        Money released,
        LocalDate releasedThrough,
        Money advance,
        Money extra,
        Money posted,
        Money billed,
        Money estimated,
        Money recent,
        UnitPrice price,
        @Nullable LocalDate advanceUntil,
        @Nullable Money billedSoFar)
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

    /** With what has yet to be released. */
    Money unspent() {
        return total().minus(spent());
    }

    public Money available() {
        return allowance().minus(spent());
    }

    /** What is left cannot be used on a day that the budget does not cover. */
    public Money availableToday() {
        return active() ? available() : available().atMost(Money.ZERO);
    }

    public boolean active() {
        return covered && period.contains(day);
    }

    /** What it has spent in a week, lately. */
    public Money weeklyPace() {
        return recent.scaled(7, Math.max(1, Math.min(RECENT_DAYS, DAYS.between(period.first(), day))));
    }

    /** The day on which jobs would begin to wait if it kept its recent pace, if that is within the period. */
    public Optional<LocalDate> runsOut() {
        if (!active()) {
            return Optional.empty();
        }
        long days = daysThatLast(available());
        if (advanceUntil != null && days > DAYS.between(day, advanceUntil)) {
            days = Math.max(
                    DAYS.between(day, advanceUntil) + 1,
                    daysThatLast(available().minus(advance)));
        }
        return inDays(days);
    }

    /** With nothing available, the day on which enough has been released again, if that is within the period. */
    public Optional<LocalDate> resumes() {
        Money owed = Money.ZERO.minus(available());
        if (!active() || available().micros() > 0 || unspent().micros() <= 0 || weeklyRelease() <= 0) {
            return Optional.empty();
        }
        long days = ExactMath.scale(owed.micros(), 7, weeklyRelease()) + 1;
        return inDays(
                advanceUntil != null && days > DAYS.between(day, advanceUntil)
                        ? ExactMath.scale(owed.plus(advance).micros(), 7, weeklyRelease()) + 1
                        : days);
    }

    private long daysThatLast(Money available) {
        long pace = weeklyPace().micros();
        if (available.micros() <= 0 || pace <= 0) {
            return available.micros() <= 0 ? 0 : Long.MAX_VALUE;
        }
        long days = ExactMath.scale(unspent().micros(), 7, pace);
        return pace > weeklyRelease()
                ? Math.min(days, ExactMath.scale(available.micros(), 7, pace - weeklyRelease()))
                : days;
    }

    private long weeklyRelease() {
        return budget.minus(released)
                .scaled(7, Math.max(1, DAYS.between(releasedThrough, period.last())))
                .micros();
    }

    private Optional<LocalDate> inDays(long days) {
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
        return runsOut().map(first -> first.equals(day) ? "Nothing is available" : "Runs short on " + first);
    }

    @Override
    public Optional<Money> priceOf(ServiceUnits units) {
        return Optional.of(price.of(units));
    }

    @Override
    public List<String> arithmetic() {
        return List.of(
                allowanceInWords(),
                billed + " is billed for settled days, whose bill is complete, and " + estimated
                        + (estimated.equals(billedSoFar)
                                ? " so far for later ones."
                                : " estimated for later ones from their jobs, at " + price + "."),
                active()
                        ? allowance() + " less " + spent() + " leaves " + available() + " available."
                                + resumes()
                                        .map(again -> " Enough has been released again on " + again + ".")
                                        .orElse("")
                        : covered
                                ? "The period has ended, so nothing is available."
                                : "No row of the budget sheet covers today, so nothing is available.");
    }

    /** Where the sheet's amount is not the whole budget, it says how the two differ. */
    private String allowanceInWords() {
        List<String> added = Stream.concat(
                        named(extra, "carried over or granted"), named(posted, "in refunds, adjustments and transfers"))
                .toList();
        String release = added.isEmpty()
                ? "Of " + budget + " for " + period + ", "
                : "The budget of " + total() + " for " + period + " is " + budget + " from the sheet, "
                        + (added.size() == 1 ? "and " : "") + String.join(", and ", added) + ". Of the sheet's part, ";
        List<String> more = Stream.concat(named(extra.plus(posted), "more"), named(advance, "advanced"))
                .toList();
        return release + released + " is for the days through " + releasedThrough + "."
                + (more.isEmpty()
                        ? ""
                        : " With " + String.join(" and ", more) + ", the allowance is " + allowance() + ".");
    }

    private static Stream<String> named(Money amount, String what) {
        return amount.isZero() ? Stream.empty() : Stream.of(amount + " " + what);
    }

    @Override
    public String summary() {
        return availableToday() + " available";
    }
}
