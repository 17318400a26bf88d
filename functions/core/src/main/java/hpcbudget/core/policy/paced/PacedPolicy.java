package hpcbudget.core.policy.paced;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.check.Gap;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.RowHistory;
import hpcbudget.core.common.RowVersions;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.AdminOrder;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.DailyBudgets;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.ledger.BalanceId;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.job.DailyUsage;
import hpcbudget.core.policy.MinuteLimits;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.policy.PolicyResult;
import hpcbudget.core.policy.ReserveGaps;
import hpcbudget.core.policy.UnitPrice;
import hpcbudget.core.policy.UnitPrices;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Lets a group spend ahead of the calendar by a few weeks, as wide as it likes.
 *
 * <pre>
 * allowance = each day's budget, from the period's start through today + leadDays
 * spent     = for a settled day, its bill; for a later one, max(its bill so far, its meter + unmetered usage * price)
 * available = allowance - spent
 * </pre>
 */
public final class PacedPolicy implements Policy {

    /** What one group's days cost. */
    private record GroupCost(Group group, UnitPrice price, Spend spend, DailyUsage usage) {
        Money billed(DateRange days) {
            return spend.of(group.name(), days);
        }

        Money estimated(DateRange days) {
            return Money.sum(days.days().stream().map(day -> price.estimate(group, day, spend, usage)));
        }
    }

    private final PacedRules rules;
    private final LocalDate firstAccepted;
    private final List<DateRange> periods;
    private final DailyBudgets budgets;
    private final PacedBudgets byPeriod;
    private final Map<String, BudgetRow> rows;

    /** It serves for any day in the same period as this one. */
    public PacedPolicy(PacedRules rules, RowHistory<BudgetRow> terms, LocalDate today) {
        this.rules = rules;
        this.firstAccepted = terms.firstAccepted();
        this.periods = rules.periods(today);
        this.budgets = new DailyBudgets(
                terms,
                new DateRange(
                        periods.get(0).first(), periods.get(periods.size() - 1).last()));
        this.rows = RowVersions.fixed(terms.current()).inForce(today);
        this.byPeriod = new PacedBudgets(rules, terms, budgets);
    }

    @Override
    public LimitSource source() {
        return LimitSource.BUDGET;
    }

    @Override
    public boolean proposesAs(LimitSource source) {
        return source.equals(source()) || source.equals(LimitSource.RESERVE);
    }

    @Override
    public PolicyResult decide(PolicyInputs inputs) {
        List<Group> groups = inputs.directory().withPolicy(PolicyType.PACED);
        if (groups.isEmpty()) {
            return PolicyResult.empty();
        }
        return UnitPrices.learn(inputs, rules.countFrom().orElse(LocalDate.MIN))
                .map(prices -> decide(groups, prices, inputs))
                .orElseGet(() -> PolicyResult.leavingUndecided(groups));
    }

    private PolicyResult decide(List<Group> groups, UnitPrices prices, PolicyInputs inputs) {
        PolicyResult result = PolicyResult.empty();
        Optional<MinuteLimits> minutes = MinuteLimits.of(inputs);
        MidPeriodStart start = new MidPeriodStart(rules, periods.get(0), firstAccepted, prices.spend());

        for (Group group : groups) {
            Optional<PacedStatus> pace = prices.of(group)
                    .map(price -> pace(new GroupCost(group, price, prices.spend(), prices.usage()), inputs));
            pace.ifPresent(result.statuses()::add);
            Optional<Problem> unknownPast = start.obstacle(
                    group, budgets, byPeriod.openingSpend(group.name()).isPresent());
            unknownPast.ifPresent(result.problems()::add);
            Optional<List<Proposal>> reserve = pace.flatMap(status -> inputs.reserves()
                    .flatMap(reserves -> new PacedReserves(inputs, reserves).add(group, status, result)));
            if (pace.isEmpty()
                    || minutes.isEmpty()
                    || unknownPast.isPresent()
                    || (rules.reserve() && reserve.isEmpty())) {
                result.undecided().add(group.name());
                continue;
            }
            limit(group, pace.get(), minutes.get(), inputs.cpusPerCore().orElseThrow(), result);
            reserve.ifPresent(result.proposals()::addAll);
        }

        return result;
    }

    private void limit(Group group, PacedStatus pace, MinuteLimits minutes, int cpusPerCore, PolicyResult result) {
        minutes.propose(
                group,
                pace.active() ? minutes.buys(pace.available(), pace.price()) : ServiceUnits.ZERO,
                source(),
                result);
        Optional.ofNullable(rows.get(group.name().folded()))
                .map(BudgetRow::maxCores)
                .or(rules::maxCores)
                .ifPresent(cores -> result.limitCpus(group, cores.inCpus(cpusPerCore), source()));
    }

    private PacedStatus pace(GroupCost cost, PolicyInputs inputs) {
        PacedStatus pace = pace(cost, periods.get(0), Money.ZERO, inputs);
        for (DateRange period : periods.subList(1, periods.size())) {
            Money left = pace.available();
            pace = pace(
                    cost,
                    period,
                    byPeriod.mostCarried(pace.group(), pace.period())
                            .map(left::atMost)
                            .orElse(left),
                    inputs);
        }
        return pace;
    }

    private PacedStatus pace(GroupCost cost, DateRange period, Money carried, PolicyInputs inputs) {
        Group group = cost.group();
        GroupName name = group.name();
        LocalDate today = inputs.today();
        DateRange counted = rules.billedPart(period);
        DateRange budgeted = rules.budgetedPart(period);
        DateRange released =
                new DateRange(budgeted.first(), DateRange.earlier(period.last(), today.plusDays(rules.leadDays())));
        DateRange soFar = new DateRange(period.first(), DateRange.earlier(period.last(), today));
        DateRange settled = new DateRange(
                counted.first(),
                DateRange.earlier(period.last(), inputs.spending().settledThrough()));
        DateRange unsettled =
                new DateRange(DateRange.later(counted.first(), settled.last().plusDays(1)), soFar.last());
        DateRange recent = new DateRange(today.minusDays(PacedStatus.RECENT_DAYS), today.minusDays(1));

        Money granted = Money.sum(rules.grantsTo(name, soFar).stream().map(PacedRules.TopUp::amount));
        Money budget = byPeriod.whole(name, period);
        Money early = budgets.of(name, released, period);
        Money advance = inputs.orders().advance(group).atMost(budget.minus(early));
        return new PacedStatus(
                name,
                today,
                period,
                rows.containsKey(name.folded()),
                budget,
                early,
                released.last(),
                advance,
                carried.plus(granted),
                new Money(inputs.entries().net(BalanceId.dollars(name), soFar)),
                byPeriod.openingSpend(name, period).plus(cost.billed(settled)),
                cost.estimated(unsettled),
                cost.billed(settled.within(recent)).plus(cost.estimated(unsettled.within(recent))),
                cost.price(),
                advance.isZero()
                        ? null
                        : inputs.orders()
                                .lastBoost(group)
                                .map(AdminOrder::until)
                                .orElse(null),
                cost.billed(unsettled));
    }

    @Override
    public PolicyResult rehearse(PolicyInputs inputs) {
        PolicyResult result = PolicyResult.empty();
        List<Group> groups = inputs.directory().withPolicy(PolicyType.PACED);
        MinuteLimits.of(inputs)
                .ifPresent(minutes ->
                        groups.forEach(group -> minutes.propose(group, ServiceUnits.ZERO, source(), result)));
        return result;
    }

    @Override
    public List<Gap> gaps(PolicyInputs inputs, ClusterSnapshot cluster) {
        Function<Group, List<Gap>> inMoney = ReserveGaps.byGroup(inputs, cluster);
        return inputs.directory().withPolicy(PolicyType.PACED).stream()
                .flatMap(group -> inMoney.apply(group).stream())
                .toList();
    }
}
