package hpcbudget.core.policy.paced;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.RowHistory;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.DailyBudgets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the budget sheet gives a group in a paced period. Limits and statements both take it from here, so they agree. */
final class PacedBudgets {
    private final PacedRules rules;
    private final DailyBudgets daily;
    private final Map<GroupName, List<BudgetRow>> onTheSheet;

    PacedBudgets(PacedRules rules, RowHistory<BudgetRow> history, DailyBudgets daily) {
        this.rules = rules;
        this.daily = daily;
        this.onTheSheet = history.current().stream()
                .collect(Collectors.groupingBy(row -> row.group().name()));
    }

    PacedRules rules() {
        return rules;
    }

    Money whole(GroupName group, DateRange period) {
        return daily.of(group, rules.budgetedPart(period), period);
    }

    /** The most that goes on into the next period. Nothing if there is no cap. */
    Optional<Money> mostCarried(GroupName group, DateRange period) {
        return rules.carryPercent().isPresent()
                ? Optional.of(whole(group, period).scaled(rules.carryPercent().getAsInt(), 100))
                : Optional.empty();
    }

    /** What the group spent on the period's days that have a budget and no bill. */
    Money openingSpend(GroupName group, DateRange period) {
        return rules.needsOpeningSpend(period) ? openingSpend(group).orElse(Money.ZERO) : Money.ZERO;
    }

    /** The last of the group's rows that gives one decides. A group that has left the sheet keeps the one that it had. */
    Optional<Money> openingSpend(GroupName group) {
        return Optional.ofNullable(onTheSheet.get(group))
                .map(List::stream)
                .orElseGet(() -> daily.rows(group).stream().map(RowHistory.RowInForce::row))
                .flatMap(row -> Stream.ofNullable(row.openingSpend()))
                .reduce((first, last) -> last);
    }
}
