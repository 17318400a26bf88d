package hpcbudget.core.policy.funds;

import hpcbudget.core.cluster.SlurmAccount;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.ledger.BalanceId;
import hpcbudget.core.ledger.fund.DailyCost;
import hpcbudget.core.ledger.fund.FundLedger;
import hpcbudget.core.ledger.fund.FundRow;
import hpcbudget.core.ledger.fund.GroupFunds;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.job.DailyUsage;
import hpcbudget.core.policy.MinuteLimits;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.policy.PolicyResult;
import hpcbudget.core.policy.UnitPrice;
import hpcbudget.core.policy.UnitPrices;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Lets a group start only the jobs that its open funds would pay for. */
public final class FundsPolicy implements Policy {
    public static final LimitSource SOURCE = new LimitSource("FUND");

    private static final int RECENT_DAYS = 14;

    private final FundSource source;

    public FundsPolicy(FundSource source) {
        this.source = source;
    }

    @Override
    public LimitSource source() {
        return SOURCE;
    }

    @Override
    public PolicyResult decide(PolicyInputs inputs) {
        PolicyResult result = PolicyResult.empty();
        List<Group> groups = inputs.directory().groups().stream()
                .filter(group -> source.concerns(group.name()))
                .toList();
        if (inputs.spend().isEmpty() || inputs.usage().isEmpty()) {
            groups.forEach(group -> result.undecided().add(group.name()));
            return result;
        }
        Spend spend = inputs.spend().get();
        DailyUsage usage = inputs.usage().get();
        UnitPrices prices = new UnitPrices(inputs, spend, usage, source.billCompleteFrom());
        DailyCosts costs = source.costs(spend, usage, inputs.spending().settledThrough());
        Optional<MinuteLimits> minutes = MinuteLimits.of(inputs);
        for (Group group : groups) {
            Optional<UnitPrice> price = prices.of(group);
            if (price.isEmpty() || minutes.isEmpty()) {
                result.undecided().add(group.name());
            }
            price.ifPresent(known -> decide(group, known, costs.of(group, known), minutes, inputs, result));
        }
        for (FundRow row : source.removed()) {
            inputs.directory()
                    .named(row.group())
                    .flatMap(group -> prices.of(group).flatMap(price -> removal(row, costs.of(group, price), inputs)))
                    .ifPresent(result.problems()::add);
        }
        return result;
    }

    private void decide(
            Group group,
            UnitPrice price,
            DailyCost cost,
            Optional<MinuteLimits> minutes,
            PolicyInputs inputs,
            PolicyResult result) {
        LocalDate today = inputs.today();
        GroupFunds funds = source.of(group.name());
        FundLedger ledger = new FundLedger(funds, inputs.entries(), line -> {}).drawThrough(today, cost);
        Money advance = inputs.orders().advance(group);
        DateRange days = new DateRange(funds.firstDay(), today);
        FundsStatus status = new FundsStatus(
                group.name(),
                days,
                ledger.balances(advance),
                ledger.unfunded(),
                new Money(inputs.entries().net(BalanceId.dollars(group.name()), days)),
                Money.sum(new DateRange(today.minusDays(RECENT_DAYS), today.minusDays(1))
                                .days().stream().map(cost::on))
                        .scaled(7, RECENT_DAYS),
                price);
        if (!funds.rows().isEmpty()) {
            result.statuses().add(status);
        }
        result.statuses().add(members(group, funds, ledger, advance, inputs));
        // Until its first fund opens, a group with a weekly budget runs on that alone.
        boolean binds = group.policy() == PolicyType.FUNDS || status.begun();
        if (binds && minutes.isPresent()) {
            minutes.get().propose(group, price.buys(status.available()), SOURCE, result);
            source.maxCores(group.name())
                    .ifPresent(cores -> result.proposals()
                            .add(Proposal.of(
                                    group,
                                    SlurmField.ACCOUNT_CPUS,
                                    SlurmValue.of(
                                            cores.inCpus(inputs.cpusPerCore().orElseThrow())),
                                    SOURCE)));
        }
    }

    private static MembersStatus members(
            Group group, GroupFunds funds, FundLedger ledger, Money advance, PolicyInputs inputs) {
        Stream<String> inSlurm = inputs
                .cluster()
                .flatMap(cluster -> cluster.account(group.account().name()))
                .stream()
                .flatMap(account -> account.members().stream())
                .map(SlurmAccount.Member::user);
        return new MembersStatus(
                group.name(),
                Stream.of(
                                ledger.members().users(),
                                inSlurm,
                                funds.rows().stream().flatMap(row -> row.users().stream()))
                        .flatMap(users -> users)
                        .distinct()
                        .sorted()
                        .map(user -> {
                            Optional<Money> ofFunds = ledger.availableTo(user, null, advance);
                            Optional<Money> ofCap = ledger.members()
                                    .leftOfCap(user, inputs.today())
                                    .filter(left ->
                                            ofFunds.filter(left::exceeds).isEmpty());
                            return new MembersStatus.Member(
                                    user,
                                    ledger.members().of(user),
                                    ofCap.or(() -> ofFunds).orElse(null),
                                    ofCap.isPresent());
                        })
                        .toList());
    }

    /** The draw is derived, so the cost that a removed row had paid falls on the group's other funds. */
    private Optional<Problem> removal(FundRow row, DailyCost cost, PolicyInputs inputs) {
        return new FundLedger(source.of(row.group()).with(row), inputs.entries(), line -> {})
                .drawThrough(inputs.today(), cost).balances(Money.ZERO).stream()
                        .filter(fund ->
                                fund.name().equals(row.name()) && fund.spent().micros() > 0)
                        .findFirst()
                        .map(
                                fund -> Problem.warning(
                                        "funds/removed/" + row.key(),
                                        "Fund " + row.name() + " of " + row.group() + " has left the sheet",
                                        "It had paid " + fund.spent() + ", which now falls on " + row.group()
                                                + "'s other funds or is unfunded. Put its row back; to close a fund early, change its end."));
    }
}
