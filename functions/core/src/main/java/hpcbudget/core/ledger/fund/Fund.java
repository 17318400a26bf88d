package hpcbudget.core.ledger.fund;

import hpcbudget.core.common.Checksum;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Money that a group can draw on: a row of the sheet of funds, or one period of its budget.
 *
 * @param terms the days on which it is open, in order. A budget has one for each row of the budget sheet
 * @param topUps money that arrives later, all of it available at once
 * @param mostCarried how much of what is left at its end goes on to the next period's budget
 * @param overdraws whether it pays on when it is empty, as the budget of a group with no other fund does
 */
public record Fund(FundRow row, List<Term> terms, List<TopUp> topUps, Money mostCarried, boolean overdraws) {
    /** Some days on end, with their code and their part of the amount. */
    public record Term(DateRange days, String code, Money amount) {}

    public record TopUp(LocalDate day, Money amount, String note) {}

    /** The one that ends first pays first, then the narrower. */
    static final Comparator<Fund> ORDER_OF_PAYING = Comparator.comparing((Fund fund) -> fund.row.end())
            .thenComparing(fund -> -fund.row.restrictions())
            .thenComparing(fund -> GroupName.fold(fund.name()));

    /** A fund with no code is charged under its name. */
    public static Fund of(FundRow row) {
        return new Fund(
                row,
                List.of(new Term(
                        new DateRange(row.start(), row.end()),
                        row.code().isEmpty() ? row.name() : row.code(),
                        row.amount())),
                List.of(),
                Money.ZERO,
                false);
    }

    /** An allocation is sold in service units, so it has no dollars of its own and pays whatever its days cost. */
    public static Fund allocation(GroupName group, DateRange days) {
        return new Fund(
                FundRow.unrestricted("allocation", group, Money.ZERO, days, null),
                List.of(new Term(days, "", Money.ZERO)),
                List.of(),
                Money.ZERO,
                true);
    }

    public String name() {
        return row.name();
    }

    public boolean isBudget() {
        return name().equals(FundRow.BUDGET);
    }

    public boolean openOn(LocalDate day) {
        for (Term term : terms) {
            if (term.days().contains(day)) {
                return true;
            }
        }
        return false;
    }

    public String codeOn(LocalDate day) {
        Term latest = terms.get(0);
        for (Term term : terms) {
            latest = term.days().first().isAfter(day) ? latest : term;
        }
        return latest.code();
    }

    /** The part of its amount that pacing still holds back on a day. */
    Money heldBack(LocalDate day) {
        Integer leadDays = row.leadDays();
        if (leadDays == null) {
            return Money.ZERO;
        }
        DateRange later = new DateRange(day.plusDays(leadDays + 1L), LocalDate.MAX);
        return Money.sum(terms.stream()
                .map(term -> term.amount()
                        .scaled(term.days().within(later).length(), term.days().length())));
    }

    /** Adds all of it that bears on the days through that one. A later end, or later days of a budget, change none of them. */
    void addTo(Checksum checksum, LocalDate through) {
        checksum.add(name())
                .add(row.amount())
                .add(row.start())
                .add(DateRange.earlier(row.end(), through))
                .add(mostCarried)
                .add(overdraws + " " + row.account() + " " + row.users() + " " + row.partitions());
        Stream.ofNullable(row.perUser()).forEach(checksum::add);
        terms.stream()
                .map(Term::days)
                .filter(days -> !days.first().isAfter(through))
                .forEach(days -> checksum.add(days.first()).add(DateRange.earlier(days.last(), through)));
        topUps.stream()
                .filter(topUp -> !topUp.day().isAfter(through))
                .forEach(topUp -> checksum.add(topUp.day()).add(topUp.amount()));
    }
}
