package hpcbudget.core.policy.paced;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.RowHistory;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.DailyBudgets;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.ledger.fund.Fund;
import hpcbudget.core.ledger.fund.FundRow;
import java.time.LocalDate;
import java.time.Period;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The budget sheet's money, as funds: open on the days that a row covers, under that day's cost centre. */
public final class BudgetFunds {
    /** A carry with no cap. */
    private static final Money ALL = new Money(Long.MAX_VALUE);

    private final DailyBudgets budgets;
    private final Optional<PacedBudgets> byPeriod;
    private final List<DateRange> periods;
    private final DateRange span;

    /** It covers the paced periods that bear on those days, and the days themselves. */
    public BudgetFunds(Optional<PacedRules> rules, RowHistory<BudgetRow> history, DateRange days) {
        this.periods = rules.map(paced -> paced.calendar().through(days.last()).stream()
                        .filter(period -> paced.carries() || !period.last().isBefore(days.first()))
                        .toList())
                .orElse(List.of());
        this.span = days;
        this.budgets = new DailyBudgets(
                history,
                periods.stream().reduce(new DateRange(days.first(), days.last().plusWeeks(1)), DateRange::spanning));
        this.byPeriod = rules.map(paced -> new PacedBudgets(paced, history, budgets));
    }

    /**
     * A paced budget is one more fund beside a group's own, and can then not be overdrawn. A weekly budget pays only for the days before those begin.
     *
     * @param first the first day for which a weekly budget is wanted
     */
    public List<Fund> of(GroupName group, List<FundRow> own, LocalDate first) {
        Optional<PacedBudgets> paced = byPeriod.filter(unused ->
                budgets.rows(group).stream().anyMatch(row -> row.row().group().policy() == PolicyType.PACED));
        LocalDate lastWeekly = Stream.concat(
                        own.stream().map(FundRow::start),
                        paced.map(pacing -> pacing.rules().calendar().first().first()).stream())
                .map(start -> start.minusDays(1))
                .reduce(DateRange.sundayOf(span.last()), DateRange::earlier);
        return Stream.concat(
                        weekly(group, new DateRange(first, lastWeekly)).stream(),
                        paced.stream()
                                .flatMap(pacing -> periods.stream()
                                        .flatMap(period -> paced(group, period, pacing, own.isEmpty()).stream())))
                .toList();
    }

    private Optional<Fund> paced(GroupName group, DateRange period, PacedBudgets pacing, boolean overdraws) {
        PacedRules paced = pacing.rules();
        DateRange counted = paced.billedPart(period);
        List<Fund.Term> terms = terms(group, counted, days -> budgets.of(group, days, period));
        Money amount = Money.sum(terms.stream().map(Fund.Term::amount));
        List<Fund.TopUp> topUps = new ArrayList<>();
        if (paced.needsOpeningSpend(period)) {
            Money earlier = budgets.of(
                    group, new DateRange(period.first(), counted.first().minusDays(1)), period);
            Money opening = pacing.openingSpend(group, period);
            topUps.add(new Fund.TopUp(
                    counted.first(), earlier.minus(opening), "the earlier days' budget, less the opening spend"));
        }
        paced.grantsTo(group, period)
                .forEach(grant -> topUps.add(new Fund.TopUp(
                        DateRange.later(grant.on(), counted.first()), grant.amount(), "on top of the budget")));
        Money mostCarried =
                paced.calendar().renews() ? pacing.mostCarried(group, period).orElse(ALL) : Money.ZERO;
        return terms.isEmpty()
                ? Optional.empty()
                : Optional.of(new Fund(
                        FundRow.unrestricted(FundRow.BUDGET, group, amount, counted, paced.leadDays()),
                        terms,
                        topUps,
                        mostCarried,
                        overdraws));
    }

    /** A weekly budget is granted each Monday. It limits cores and not dollars, so it pays whatever its days cost. */
    private Optional<Fund> weekly(GroupName group, DateRange days) {
        List<Fund.Term> terms = terms(group, days, unused -> Money.ZERO);
        if (terms.isEmpty()) {
            return Optional.empty();
        }
        List<Fund.TopUp> weeks = DateRange.mondayOf(days.first())
                .datesUntil(days.last().plusDays(1), Period.ofWeeks(1))
                .map(monday -> DateRange.sevenDaysFrom(monday).within(days))
                .map(week -> new Fund.TopUp(week.first(), budgets.of(group, week, week), "the week's budget"))
                .toList();
        return Optional.of(new Fund(
                FundRow.unrestricted(FundRow.BUDGET, group, Money.ZERO, days, null), terms, weeks, Money.ZERO, true));
    }

    private List<Fund.Term> terms(GroupName group, DateRange days, Function<DateRange, Money> amount) {
        return budgets.rows(group).stream()
                .filter(row -> row.days().within(days).length() > 0
                        && row.row().group().policy() != PolicyType.FUNDS)
                .map(row -> new Fund.Term(
                        row.days().within(days),
                        row.row().group().costCentre(),
                        amount.apply(row.days().within(days))))
                .toList();
    }
}
