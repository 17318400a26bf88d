package hpcbudget.core.report.status;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.check.Protection;
import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.Group;
import hpcbudget.core.ledger.AvailableBalance;
import hpcbudget.core.policy.PolicyStatus;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One group after a cycle. It has a status under each policy that applies to it.
 *
 * @param current false if a fact was missing, so that some of these are the figures of an earlier cycle
 * @param summary nothing until the end of a cycle, and in a status that format 1 stored
 * @param limits its limits in Slurm
 */
public record GroupStatus(
        Group group,
        boolean current,
        List<PolicyStatus> statuses,
        List<LimitStatus> limits,
        Protection protection,
        Optional<GroupSummary> summary) {
    public GroupStatus {
        statuses = statuses.stream().sorted(comparing(PolicyStatus::stopsGroup)).toList();
    }

    public GroupStatus(
            Group group,
            boolean current,
            List<PolicyStatus> statuses,
            List<LimitStatus> limits,
            Protection protection) {
        this(group, current, statuses, limits, protection, Optional.empty());
    }

    public GroupStatus with(GroupSummary made) {
        return new GroupStatus(group, current, statuses, limits, protection, Optional.of(made));
    }

    /** For a status that a whole cycle has just made, or one that is known to have a summary. */
    public GroupSummary requireSummary() {
        return summary.orElseThrow();
    }

    /** Where it stands under one policy, if that applies to it. */
    public <T extends PolicyStatus> Optional<T> under(Class<T> policy) {
        return statuses.stream().filter(policy::isInstance).map(policy::cast).findFirst();
    }

    /** With its clusters' parts, in place of any from before. */
    public GroupStatus with(ClusterParts parts) {
        return new GroupStatus(
                group,
                current,
                Stream.concat(statuses.stream().filter(status -> !(status instanceof ClusterParts)), Stream.of(parts))
                        .toList(),
                limits,
                protection);
    }

    public boolean stopped() {
        return statuses.stream().anyMatch(PolicyStatus::stopsGroup);
    }

    /** The worst that became of any of its limits. */
    public LimitStatus.State state() {
        LimitStatus.State worst = limits.stream()
                .map(LimitStatus::state)
                .min(naturalOrder())
                .orElse(group.enforced() ? LimitStatus.State.NOT_APPLIED : LimitStatus.State.OBSERVED);
        return worst == LimitStatus.State.ENFORCED && protection.bypassed() ? LimitStatus.State.NOT_ENFORCED : worst;
    }

    /** Whether Slurm holds its limits, and no way past them is known. */
    public boolean isProtected() {
        return state() == LimitStatus.State.ENFORCED && protection.whole();
    }

    /** The ways past its limits. A group that is only observed has no limits to pass. */
    public List<Protection.Caveat> gaps() {
        return group.enforced() ? protection.caveats() : List.of();
    }

    /** Why its limits do not bind, or empty. */
    public String caveat() {
        return Stream.concat(
                        limits.stream().map(LimitStatus::caveat),
                        gaps().stream().map(Protection.Caveat::cause))
                .filter(caveat -> !caveat.isEmpty())
                .distinct()
                .collect(joining("; "));
    }

    public boolean overBudget() {
        return statuses.stream().anyMatch(PolicyStatus::overBudget);
    }

    /** On its own account. */
    public Optional<LimitStatus> limit(SlurmField field) {
        return limits.stream()
                .filter(limit -> limit.proposal().target().field() == field && isOnAccount(limit.proposal()))
                .findFirst();
    }

    /** Its own account, and the others on which it has a limit. */
    public Set<String> accounts() {
        return Stream.concat(
                        Stream.of(group.account().name()),
                        limits.stream().flatMap(limit -> limit.proposal().target().account().stream()))
                .collect(toCollection(LinkedHashSet::new));
    }

    private boolean isOnAccount(Proposal limit) {
        return limit.target().object().equals(group.account().name());
    }

    /** The balances that entries can be made to today. */
    public List<AvailableBalance> balances() {
        return statuses.stream()
                .flatMap(status -> status.openBalance(group.account()).stream())
                .toList();
    }

    /** Every step of every policy, and which binds if there are two. */
    public List<String> arithmetic() {
        boolean several = statuses.stream()
                        .filter(status -> !(status instanceof ClusterParts))
                        .count()
                > 1;
        Stream<String> binding = limits.stream()
                .map(LimitStatus::proposal)
                .filter(proposal -> several && proposal.target().field().isLimit() && isOnAccount(proposal))
                .map(proposal -> "The " + proposal.source() + " sets the tighter "
                        + proposal.target().field().slurmName() + ", " + proposal.value() + ".");
        return Stream.concat(statuses().stream().flatMap(policyStatus -> policyStatus.arithmetic().stream()), binding)
                .toList();
    }

    /** The same figures, once a cycle has failed to bring them up to date. */
    public GroupStatus outdated() {
        return new GroupStatus(group, false, statuses, limits, protection, summary);
    }

    /** What one service unit costs the group, if one of its policies has a price. */
    public Optional<Money> pricePerUnit() {
        return statuses.stream()
                .flatMap(each -> each.priceOf(ServiceUnits.ONE).stream())
                .findFirst();
    }
}
