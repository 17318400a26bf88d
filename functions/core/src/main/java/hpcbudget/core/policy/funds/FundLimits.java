package hpcbudget.core.policy.funds;

import hpcbudget.core.cluster.Association;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.Money;
import hpcbudget.core.ledger.fund.Allowance;
import hpcbudget.core.policy.MinuteLimits;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns what one group's funds and members have left into limits on one cluster. */
record FundLimits(
        FundAssociations associations, MinuteLimits minutes, Optional<FundReserves> reserves, ClusterSnapshot cluster) {
    List<Proposal> onAccount(AccountName account) {
        Stream<Proposal> byBalance = limits(
                Association.of(account),
                associations.withThoseBeneath(account, associations::available),
                LimitSource.FUND);
        return Stream.concat(byBalance, reserves.stream().flatMap(each -> each.onAccount(account, cluster).stream()))
                .toList();
    }

    /** A tighter limit that the site had put on a user is left in place. */
    List<Proposal> onUsers(AccountName account) {
        Stream<Proposal> byBalance =
                associations.users(account, associations::available, Allowance::available).entrySet().stream()
                        .flatMap(user -> limits(user.getKey(), user.getValue(), LimitSource.MEMBER));
        return Stream.concat(byBalance, reserves.stream().flatMap(each -> each.onUsers(account, cluster).stream()))
                .filter(limit -> limit.value().limit()
                        <= cluster.siteValue(limit.target()).limit())
                .toList();
    }

    private Stream<Proposal> limits(Association on, Money available, LimitSource source) {
        return minutes
                .limits(
                        associations.group(),
                        on,
                        minutes.buys(available, associations.funds().price()),
                        source)
                .stream();
    }
}
