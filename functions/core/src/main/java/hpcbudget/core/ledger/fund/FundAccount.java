package hpcbudget.core.ledger.fund;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import java.time.LocalDate;
import java.util.Map;
import java.util.TreeMap;

/** The running totals of one fund, while a {@link FundLedger} goes through the days. */
final class FundAccount {
    private final Fund fund;
    private final Map<String, Money> spentByUser = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private Money amount = Money.ZERO;
    private Money spent = Money.ZERO;
    private Money lapsed = Money.ZERO;

    FundAccount(Fund fund) {
        this.fund = fund;
    }

    Fund fund() {
        return fund;
    }

    Money spent() {
        return spent;
    }

    Money balance() {
        return amount.minus(spent).minus(lapsed);
    }

    void post(FundLine line) {
        if (line.kind().isCost()) {
            spent = spent.minus(line.amount());
            if (fund.row().perUser() != null) {
                spentByUser.merge(line.user(), line.amount().times(-1), Money::plus);
            }
        } else if (line.kind() == FundLine.Kind.LAPSE) {
            lapsed = lapsed.minus(line.amount());
        } else {
            amount = amount.plus(line.amount());
        }
    }

    /** How much of a user's cost it can pay. A credit comes back to it, up to what it has paid. */
    Money pays(String user, Money cost, Money byCap) {
        if (fund.overdraws()) {
            return cost;
        }
        return cost.micros() < 0
                ? cost.atLeast(spent.atLeast(Money.ZERO).times(-1))
                : within(user, cost.atMost(balance()), byCap);
    }

    /** That amount, as far as the user has not had their part. What an owner's cap leaves them takes the place of a smaller part. */
    Money within(String user, Money wanted, Money byCap) {
        Money perUser = fund.row().perUser();
        return (perUser == null || user.isEmpty()
                        ? wanted
                        : wanted.atMost(perUser.minus(spentByUser.getOrDefault(user, Money.ZERO))
                                .atLeast(byCap)))
                .atLeast(Money.ZERO);
    }

    /** The advance is what a budget may spend early. */
    Money available(LocalDate day, Money advance) {
        Money heldBack =
                fund.heldBack(day).minus(fund.isBudget() ? advance : Money.ZERO).atLeast(Money.ZERO);
        return fund.openOn(day) ? balance().minus(heldBack).atLeast(Money.ZERO) : Money.ZERO;
    }

    FundBalance on(LocalDate day, Money advance) {
        FundRow row = fund.row();
        return new FundBalance(
                row.name(),
                fund.codeOn(day),
                new DateRange(row.start(), row.end()),
                day.isBefore(row.start()) ? row.amount() : amount,
                spent,
                lapsed,
                available(day, advance),
                balance().atLeast(Money.ZERO).minus(fund.mostCarried()).atLeast(Money.ZERO),
                fund.openOn(day),
                row.account());
    }

    FundCheckpoint.Totals totals() {
        return new FundCheckpoint.Totals(amount, spent, lapsed, new TreeMap<>(spentByUser));
    }

    void resume(FundCheckpoint.Totals totals) {
        amount = totals.amount();
        spent = totals.spent();
        lapsed = totals.lapsed();
        spentByUser.putAll(totals.spentByUser());
    }
}
