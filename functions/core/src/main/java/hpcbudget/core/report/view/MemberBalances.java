package hpcbudget.core.report.view;

import static java.util.Comparator.naturalOrder;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.HeadNodeAction;
import hpcbudget.core.cluster.LoginNodeRules;
import hpcbudget.core.cluster.SlurmAccount;
import hpcbudget.core.common.Money;
import hpcbudget.core.policy.allocation.AllocationStatus;
import hpcbudget.core.report.status.GroupStatus;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Adds to what is published who belongs to each account, where the site's rules for its login nodes need that. */
public record MemberBalances(LoginNodeRules rules, ClusterSnapshot cluster, List<GroupStatus> groups) {
    public HeadNodeAction.Publish addedTo(HeadNodeAction.Publish files) {
        return rules.equals(LoginNodeRules.DEFAULT) || files.stamp().isEmpty()
                ? files
                : files.under(
                        rules,
                        groups.stream()
                                .filter(status -> status.group().enforced())
                                .flatMap(this::members)
                                .toList());
    }

    /** A user who has an association for each of several partitions is one member. */
    private Stream<HeadNodeAction.Publish.Member> members(GroupStatus status) {
        return status.accounts().stream()
                .flatMap(name -> cluster.account(name).stream())
                .flatMap(account -> account.members().stream()
                        .filter(SlurmAccount.Member::hasPlainName)
                        .map(SlurmAccount.Member::user)
                        .distinct()
                        .map(user -> new HeadNodeAction.Publish.Member(
                                account.name(),
                                user,
                                rules.onDemand()
                                        .filter(unit -> account.name()
                                                .equals(status.group().account().name()))
                                        .flatMap(unit -> micros(status, user, unit))
                                        .map(micros -> micros / 1_000_000))));
    }

    private static Optional<Long> micros(GroupStatus status, String user, LoginNodeRules.Unit unit) {
        return switch (unit) {
            case UNITS ->
                status.under(AllocationStatus.class)
                        .map(allocation -> allocation.balance().micros());
            case USD ->
                Stream.concat(Headroom.dollars(status).stream(), Headroom.dollars(status, user).stream())
                        .map(Money::micros)
                        .min(naturalOrder());
        };
    }
}
