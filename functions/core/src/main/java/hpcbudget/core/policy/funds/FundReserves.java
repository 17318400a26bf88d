package hpcbudget.core.policy.funds;

import hpcbudget.core.cluster.Association;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.Group;
import hpcbudget.core.ledger.fund.Allowance;
import hpcbudget.core.metering.reserve.NodeCap;
import hpcbudget.core.metering.reserve.Reserve;
import hpcbudget.core.metering.reserve.ReserveInputs;
import hpcbudget.core.metering.reserve.Workload;
import hpcbudget.core.policy.Admission;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.policy.ReserveLimits;
import hpcbudget.core.policy.ReserveStatus;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The reserves of one group's accounts and members: each against all that its funds hold, at the worst price. */
final class FundReserves {
    /** With no job waiting to say otherwise, money that lapses sooner than this is not counted on, so that a job of this length can start at once. */
    private static final Duration USUAL_JOB = Duration.ofDays(7);

    private final FundAssociations associations;
    private final Group group;
    private final PolicyInputs inputs;
    private final ReserveInputs reserves;
    private final Map<AccountName, AccountFunds.Payable> payable = new HashMap<>();

    FundReserves(FundAssociations associations, boolean budgetRenews, PolicyInputs inputs, ReserveInputs reserves) {
        this.associations = associations;
        this.group = associations.group();
        this.inputs = inputs;
        this.reserves = reserves;
        associations
                .accounts()
                .forEach(
                        account -> choose(account, associations.fundsOf(account).payable(budgetRenews))
                                .ifPresent(chosen -> payable.put(account, chosen)));
    }

    /** Whether a machine that the group can reach has a price. */
    boolean priced() {
        return reserves.tariffs().of(group.account().name()).isPresent();
    }

    /** Where the jobs under the group's own account stand, with what is reserved under all of its accounts. */
    ReserveStatus status() {
        Reserve own = reserve(group.account()).orElseThrow();
        List<Reserve> all = associations.accounts().stream()
                .filter(account -> account.equals(group.account()) || !associations.isWithin(account, group.account()))
                .flatMap(account -> reserve(account).stream())
                .toList();
        ServiceUnits balance = associations
                .funds()
                .price()
                .buys(associations.withThoseBeneath(group.account(), associations::available));
        Admission admits = Admission.of(own, cap(group.account(), own))
                .and(Admission.ofBalance(
                        inputs, group, reserves.workload(group.account().name()), balance));
        return new ReserveStatus(
                group.name(),
                Money.sum(all.stream().map(Reserve::reserved)),
                Money.sum(all.stream().map(Reserve::free)),
                own.tariff().dearestMachine(),
                wall(group.account()).map(Admission::ofMaxWall).map(admits::and).orElse(admits));
    }

    List<Proposal> onAccount(AccountName account, ClusterSnapshot cluster) {
        ReserveLimits limits = new ReserveLimits(group, Association.of(account), LimitSource.FUND_RESERVE, cluster);
        List<Proposal> proposals = new ArrayList<>();
        reserve(account).ifPresent(reserve -> proposals.addAll(limits.propose(reserve, cap(account, reserve))));
        wall(account).flatMap(limits::maxWall).ifPresent(proposals::add);
        return proposals;
    }

    List<Proposal> onUsers(AccountName account, ClusterSnapshot cluster) {
        List<Proposal> proposals = new ArrayList<>();
        associations
                .users(account, this::unspent, Allowance::unspent)
                .forEach((user, unspent) -> reserves.reserve(user, unspent)
                        .map(new ReserveLimits(group, user, LimitSource.MEMBER_RESERVE, cluster)::propose)
                        .ifPresent(proposals::addAll));
        return proposals;
    }

    /** The most money that lasts for the oldest waiting job that can be paid for at all. With no {@code MaxWall} to keep jobs within a day, it is all of it. */
    private Optional<AccountFunds.Payable> choose(AccountName account, List<AccountFunds.Payable> choices) {
        if (choices.size() < 2 || !takesMaxWall(account)) {
            return choices.stream().findFirst();
        }
        Workload work =
                reserves.workload(account.name()).only(job -> job.account().equals(account.name()));
        Stream<AccountFunds.Payable> forWaiting = reserves.tariffs().of(account.name()).stream()
                .flatMap(tariff -> work.waiting().stream()
                        .flatMap(job -> choices.stream()
                                .filter(choice -> rest(choice).toMinutes() >= job.timeLimit()
                                        && !Reserve.neededFor(job, work, tariff, ReserveInputs.CYCLE)
                                                .exceeds(choice.amount()))));
        return forWaiting
                .findFirst()
                .or(() -> choices.stream()
                        .filter(choice -> rest(choice).compareTo(USUAL_JOB) >= 0)
                        .findFirst())
                .or(() -> Optional.of(choices.get(choices.size() - 1)));
    }

    private Optional<Reserve> reserve(AccountName account) {
        return reserves.reserve(account.name(), associations.withThoseBeneath(account, this::unspent));
    }

    private Optional<NodeCap> cap(AccountName account, Reserve reserve) {
        return ending(account)
                .flatMap(chosen -> reserves.capInsteadOf(
                        reserve, account.name(), Collections.max(List.of(rest(chosen), ReserveInputs.CYCLE))));
    }

    /** In minutes. */
    private Optional<Long> wall(AccountName account) {
        return ending(account)
                .filter(unused -> takesMaxWall(account))
                .map(chosen -> Math.max(1, rest(chosen).toMinutes()));
    }

    private Optional<AccountFunds.Payable> ending(AccountName account) {
        return Optional.ofNullable(payable.get(account))
                .filter(chosen -> !chosen.until().equals(LocalDate.MAX));
    }

    private boolean takesMaxWall(AccountName account) {
        return inputs.cluster()
                .map(cluster -> cluster.canTakeMaxWall(account.name()))
                .orElse(true);
    }

    private Money unspent(AccountName account) {
        return Optional.ofNullable(payable.get(account))
                .map(AccountFunds.Payable::amount)
                .orElse(Money.ZERO);
    }

    private Duration rest(AccountFunds.Payable money) {
        return Duration.between(inputs.now(), DateRange.startOf(money.until())).plusDays(1);
    }
}
