package hpcbudget.core.policy.funds;

import static java.util.stream.Collectors.toMap;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.check.Gap;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.ledger.BalanceId;
import hpcbudget.core.ledger.fund.Allowance;
import hpcbudget.core.ledger.fund.DailyCost;
import hpcbudget.core.ledger.fund.FundLedger;
import hpcbudget.core.ledger.fund.FundRow;
import hpcbudget.core.ledger.fund.GroupFunds;
import hpcbudget.core.policy.MinuteLimits;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.policy.PolicyResult;
import hpcbudget.core.policy.ReserveGaps;
import hpcbudget.core.policy.ReserveLimits;
import hpcbudget.core.policy.UnitPrice;
import hpcbudget.core.policy.UnitPrices;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Lets a group start only the jobs that its open funds would pay for. */
public final class FundsPolicy implements Policy {

    private static final Set<LimitSource> SOURCES =
            Set.of(LimitSource.FUND, LimitSource.FUND_RESERVE, LimitSource.MEMBER, LimitSource.MEMBER_RESERVE);

    private static final int RECENT_DAYS = 14;

    private record Drawn(Group group, UnitPrice price, DailyCost cost, GroupFunds funds, FundLedger ledger) {}

    private final FundSource source;

    public FundsPolicy(FundSource source) {
        this.source = source;
    }

    @Override
    public LimitSource source() {
        return LimitSource.FUND;
    }

    @Override
    public boolean proposesAs(LimitSource proposed) {
        return SOURCES.contains(proposed);
    }

    @Override
    public PolicyResult decide(PolicyInputs inputs) {
        List<Group> groups = groups(inputs);
        return UnitPrices.learn(inputs, source.billCompleteFrom())
                .map(prices -> decide(groups, prices, inputs))
                .orElseGet(() -> PolicyResult.leavingUndecided(groups));
    }

    private PolicyResult decide(List<Group> groups, UnitPrices prices, PolicyInputs inputs) {
        PolicyResult result = PolicyResult.empty();
        DailyCosts costs =
                source.costs(prices.spend(), prices.usage(), inputs.spending().settledThrough());
        Optional<MinuteLimits> minutes = MinuteLimits.of(inputs);
        SiteDraw draw = new SiteDraw(source.checkpoints(), costs, inputs.entries());
        List<Drawn> drawn = new ArrayList<>();
        for (Group group : groups) {
            UnitPrice price = prices.of(group).orElse(null);
            if (price == null) {
                result.undecided().add(group.name());
            } else {
                GroupFunds funds = source.of(group.name());
                drawn.add(new Drawn(group, price, costs.of(group, price), funds, draw.add(group, funds, price)));
            }
        }
        draw.drawThrough(inputs.today(), inputs.spending().settledThrough());
        drawn.forEach(each -> decide(each, minutes, inputs, result));
        for (FundRow row : source.removed()) {
            inputs.directory()
                    .named(row.group())
                    .flatMap(group -> prices.of(group).flatMap(price -> removal(row, costs.of(group, price), inputs)))
                    .ifPresent(result.problems()::add);
        }
        return result;
    }

    private void decide(Drawn drawn, Optional<MinuteLimits> minutes, PolicyInputs inputs, PolicyResult result) {
        LocalDate today = inputs.today();
        Group group = drawn.group();
        GroupFunds funds = drawn.funds();
        FundLedger ledger = drawn.ledger();
        Money advance = inputs.orders().advance(group);
        DateRange days = new DateRange(funds.firstDay(), today);
        List<LocalDate> recent = new DateRange(today.minusDays(RECENT_DAYS), today.minusDays(1)).days();
        FundsStatus status = new FundsStatus(
                group.name(),
                days,
                ledger.balances(advance),
                ledger.unfunded(),
                new Money(inputs.entries().net(BalanceId.dollars(group.name()), days)),
                Money.sum(recent.stream().map(drawn.cost()::on)).scaled(7, RECENT_DAYS),
                drawn.price());
        if (!funds.rows().isEmpty()) {
            result.statuses().add(status);
        }
        MembersStatus members = members(drawn, status.accounts(), advance, inputs);
        result.statuses().add(members);
        limit(
                new FundAssociations(
                        group,
                        status,
                        members.members().stream().collect(toMap(MembersStatus.Member::name, member -> member)),
                        inputs.cluster()),
                minutes,
                inputs,
                result);
    }

    private void limit(
            FundAssociations associations, Optional<MinuteLimits> minutes, PolicyInputs inputs, PolicyResult result) {
        Group group = associations.group();
        boolean binds = associations.funds().binds(group);
        Optional<FundReserves> reserves =
                inputs.reserves().map(known -> new FundReserves(associations, source.budgetsRenew(), inputs, known));
        if (reserves.isPresent() && !reserves.get().priced()) {
            result.problems().add(ReserveLimits.noPrice(group));
            result.undecided().add(group.name());
            return;
        }
        reserves.filter(unused -> binds).ifPresent(known -> result.statuses().add(known.status()));
        if (minutes.isEmpty() || (source.reserves() && reserves.isEmpty())) {
            result.undecided().add(group.name());
            return;
        }
        FundLimits limits = new FundLimits(
                associations, minutes.get(), reserves, inputs.cluster().orElseThrow());
        for (AccountName account : associations.accounts()) {
            if (binds || !account.equals(group.account())) {
                result.proposals().addAll(limits.onAccount(account));
            }
            result.proposals().addAll(limits.onUsers(account));
        }
        result.problems().addAll(minutes.get().problems(group));
        result.problems().addAll(gapsOf(group, inputs, limits.cluster()).missingAccounts());
        source.maxCores(group.name())
                .filter(unused -> binds)
                .ifPresent(cores -> result.limitCpus(
                        group, cores.inCpus(inputs.cpusPerCore().orElseThrow()), source()));
    }

    private static MembersStatus members(
            Drawn drawn, List<AccountName> fundAccounts, Money advance, PolicyInputs inputs) {
        FundLedger ledger = drawn.ledger();
        Set<String> users = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        Stream.concat(Stream.of(drawn.group().account()), fundAccounts.stream())
                .flatMap(name -> inputs.cluster().flatMap(cluster -> cluster.account(name.name())).stream())
                .flatMap(account -> account.members().stream())
                .forEach(member -> users.add(member.user()));
        ledger.members().users().forEach(users::add);
        drawn.funds().rows().forEach(row -> users.addAll(row.users()));

        List<MembersStatus.Member> members = new ArrayList<>();
        for (String user : users) {
            List<Allowance> allowances = new ArrayList<>();
            ledger.allowance(user, null, advance).ifPresent(allowances::add);
            fundAccounts.forEach(
                    account -> ledger.allowance(user, account, advance).ifPresent(allowances::add));
            members.add(new MembersStatus.Member(user, ledger.members().of(user), List.copyOf(allowances)));
        }
        return new MembersStatus(drawn.group().name(), List.copyOf(members));
    }

    /** The draw is derived, so the cost that a removed row had paid falls on the group's other funds. */
    private Optional<Problem> removal(FundRow row, DailyCost cost, PolicyInputs inputs) {
        FundLedger withRow = new FundLedger(source.of(row.group()).with(row), inputs.entries(), line -> {});
        return withRow.drawThrough(inputs.today(), cost).balances(Money.ZERO).stream()
                .filter(fund -> fund.name().equals(row.name()) && fund.spent().micros() > 0)
                .findFirst()
                .map(
                        fund -> Problem.warning(
                                "funds/removed/" + row.key(),
                                "Fund " + row.name() + " of " + row.group() + " has left the sheet",
                                "It had paid " + fund.spent() + ", which now falls on " + row.group()
                                        + "'s other funds or is unfunded, and entries that name it no longer count. Put its row back; to close a fund early, change its end."));
    }

    @Override
    public PolicyResult rehearse(PolicyInputs inputs) {
        PolicyResult result = PolicyResult.empty();
        MinuteLimits.of(inputs)
                .ifPresent(minutes -> groups(inputs).forEach(group -> {
                    minutes.propose(group, ServiceUnits.ZERO, source(), result);
                    result.problems()
                            .addAll(gapsOf(group, inputs, inputs.cluster().orElseThrow())
                                    .missingAccounts());
                }));
        return result;
    }

    @Override
    public List<Gap> gaps(PolicyInputs inputs, ClusterSnapshot cluster) {
        Function<Group, List<Gap>> inMoney = ReserveGaps.byGroup(inputs, cluster);
        List<Gap> gaps = new ArrayList<>();
        for (Group group : groups(inputs)) {
            // Pacing names these for its own groups.
            if (group.policy() != PolicyType.PACED) {
                gaps.addAll(inMoney.apply(group));
            }
            gaps.addAll(gapsOf(group, inputs, cluster).all(source.reserves()));
        }
        return gaps;
    }

    private FundGaps gapsOf(Group group, PolicyInputs inputs, ClusterSnapshot cluster) {
        return new FundGaps(
                group,
                source.rows(group.name()).stream()
                        .filter(row -> !row.end().isBefore(inputs.today()))
                        .toList(),
                source.capped(group.name()),
                cluster);
    }

    private List<Group> groups(PolicyInputs inputs) {
        return inputs.directory().groups().stream()
                .filter(group -> source.concerns(group.name()))
                .toList();
    }
}
