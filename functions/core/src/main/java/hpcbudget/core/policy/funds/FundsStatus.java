package hpcbudget.core.policy.funds;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.ledger.AvailableBalance;
import hpcbudget.core.ledger.BalanceUnit;
import hpcbudget.core.ledger.fund.FundBalance;
import hpcbudget.core.ledger.fund.FundRow;
import hpcbudget.core.policy.PolicyStatus;
import hpcbudget.core.policy.UnitPrice;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a group's funds stand.
 *
 * @param days those whose cost has been drawn, through the day of the cycle
 * @param funds in the order in which they pay
 * @param unfunded the cost that no fund paid
 * @param posted what entries have added
 * @param weeklyPace what it has spent in a week, lately
 */
public record FundsStatus(
        GroupName group,
        DateRange days,
        List<FundBalance> funds,
        Money unfunded,
        Money posted,
        Money weeklyPace,
        UnitPrice price)
        implements PolicyStatus {
    public LocalDate day() {
        return days.last();
    }

    public Money available() {
        return all().available();
    }

    /** The funds that pay for the jobs under a fund's own account, or with none the group's. */
    public AccountFunds under(@Nullable AccountName account) {
        return new AccountFunds(
                day(),
                funds.stream()
                        .filter(fund -> Objects.equals(fund.account(), account))
                        .toList());
    }

    /** Those that funds have of their own. */
    public List<AccountName> accounts() {
        return funds.stream()
                .flatMap(fund -> Stream.ofNullable(fund.account()))
                .distinct()
                .toList();
    }

    public Optional<FundBalance> fund(String name) {
        return funds.stream().filter(fund -> fund.name().equalsIgnoreCase(name)).findFirst();
    }

    public List<FundBalance> open() {
        return all().open();
    }

    /** Until a fund of the sheet opens, a group with a weekly budget runs on that alone. */
    public boolean binds(Group holder) {
        return holder.policy() == PolicyType.FUNDS || begun();
    }

    /** Whether a fund of the sheet has opened yet. */
    public boolean begun() {
        return funds.stream()
                .anyMatch(fund -> !fund.name().equals(FundRow.BUDGET)
                        && !fund.days().first().isAfter(day()));
    }

    /** The next to open. */
    public Optional<FundBalance> next() {
        return all().next();
    }

    /** The day on which jobs would begin to wait at the recent pace, if that is before the open funds end. Each pays until it is empty or ends. */
    public Optional<LocalDate> runsOut() {
        if (available().isZero()) {
            return Optional.of(day());
        }
        if (weeklyPace.micros() <= 0) {
            return Optional.empty();
        }
        long covered = 0;
        long open = 0;
        for (FundBalance fund : open()) {
            open = new DateRange(day(), fund.days().last()).length();
            covered = Math.min(
                    open, covered + ExactMath.scale(Math.max(0, fund.balance().micros()), 7, weeklyPace.micros()));
        }
        LocalDate first = day().plusDays(Math.max(1, covered));
        boolean relieved =
                next().filter(fund -> !fund.days().first().isAfter(first)).isPresent();
        return covered < open && !relieved ? Optional.of(first) : Optional.empty();
    }

    /** What entries are made to, whether or not a fund is open. */
    public AvailableBalance balance(AccountName account) {
        return new AvailableBalance(
                group,
                account,
                BalanceUnit.USD,
                days,
                available().micros(),
                posted.micros(),
                price.amount().micros());
    }

    @Override
    public Optional<AvailableBalance> openBalance(AccountName account) {
        return open().isEmpty() ? Optional.empty() : Optional.of(balance(account));
    }

    @Override
    public boolean overBudget() {
        return unfunded.micros() > 0 && available().isZero();
    }

    @Override
    public Optional<String> concern() {
        return unfunded.micros() > 0
                ? Optional.of(unfunded + " is unfunded")
                : available().isZero() ? Optional.of("No fund has money available") : Optional.empty();
    }

    @Override
    public Optional<Money> priceOf(ServiceUnits units) {
        return Optional.of(price.of(units));
    }

    @Override
    public List<String> arithmetic() {
        List<String> steps = new ArrayList<>(funds.stream().map(this::sentence).toList());
        if (!unfunded.isZero()) {
            steps.add("No fund paid for " + unfunded + " of the cost since " + days.first() + ".");
        }
        steps.add("Days whose bill has not settled are estimated at " + price + ".");
        return steps;
    }

    @Override
    public String summary() {
        return available() + " available";
    }

    private AccountFunds all() {
        return new AccountFunds(day(), funds);
    }

    private String sentence(FundBalance fund) {
        if (day().isBefore(fund.days().first())) {
            return fund.name() + " opens on " + fund.days().first() + " with " + fund.amount() + ".";
        }
        String spent = fund.name() + " has paid " + fund.spent() + " of " + fund.amount();
        return day().isAfter(fund.days().last())
                ? spent + ". It ended on " + fund.days().last() + ", and " + fund.lapsed() + " lapsed."
                : spent + ", and has " + fund.available() + " available"
                        + (fund.account() == null ? "" : " to jobs under account " + fund.account()) + ". It ends on "
                        + fund.days().last() + ".";
    }
}
