package hpcbudget.core.policy.funds;

import static java.util.Comparator.comparing;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.ledger.fund.FundBalance;
import hpcbudget.core.ledger.fund.FundRow;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The funds that pay for the jobs under one Slurm account, as they stand on a day. */
public record AccountFunds(LocalDate day, List<FundBalance> funds) {
    /** Jobs that end by that day are sure to be paid for, if they cost no more than that together. */
    record Payable(Money amount, LocalDate until) {}

    public Money available() {
        return Money.sum(funds.stream().map(FundBalance::available));
    }

    public List<FundBalance> open() {
        return funds.stream().filter(FundBalance::open).toList();
    }

    /** The next to open. */
    public Optional<FundBalance> next() {
        return funds.stream()
                .filter(fund -> fund.days().first().isAfter(day))
                .min(comparing(fund -> fund.days().first()));
    }

    /**
     * Money that lapses cannot pay for what a job costs after that. So the longer jobs may run, the less they may cost: the least that the funds
     * of any one of those days hold. The amounts fall along the list, which is empty if no open fund has money.
     *
     * @param budgetRenews whether the paced budget is followed by another, and so never ends
     */
    List<Payable> payable(boolean budgetRenews) {
        Function<FundBalance, LocalDate> end =
                fund -> budgetRenews && fund.open() && fund.name().equals(FundRow.BUDGET)
                        ? LocalDate.MAX
                        : fund.days().last();
        List<FundBalance> withMoney = funds.stream()
                .filter(fund -> fund.balance().micros() > 0
                        && (fund.open() || fund.days().first().isAfter(day)))
                .toList();
        Deque<Payable> steps = new ArrayDeque<>();
        LocalDate from = day;
        for (LocalDate until : withMoney.stream().map(end).distinct().sorted().toList()) {
            DateRange days = new DateRange(from, until);
            Money held = Money.sum(withMoney.stream()
                    .filter(fund -> !fund.days().first().isAfter(days.first())
                            && !end.apply(fund).isBefore(until))
                    .map(FundBalance::balance));
            if (held.isZero()) {
                break;
            }
            Money amount = steps.isEmpty() || steps.getLast().amount().exceeds(held)
                    ? held
                    : steps.removeLast().amount();
            steps.add(new Payable(amount, until));
            from = until.equals(LocalDate.MAX) ? until : until.plusDays(1);
        }
        return List.copyOf(steps);
    }
}
