package hpcbudget.core.report.status;

import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.Cores;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.Group;
import hpcbudget.core.ledger.AvailableBalance;
import hpcbudget.core.policy.PolicyStatus;
import hpcbudget.core.policy.allocation.AllocationStatus;
import hpcbudget.core.policy.corelimit.CoreLimit;
import hpcbudget.core.policy.freeze.Freeze;
import hpcbudget.core.policy.paced.PacedStatus;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One group after a cycle. It has a standing under each policy that applies to it.
 *
 * @param current false if a fact was missing, so that some of these are the figures of an earlier cycle
 * @param rulings its limits in Slurm
 */
public record GroupStatus(
        Group group,
        boolean current,
        @Nullable CoreLimit coreLimit,
        @Nullable PacedStatus paced,
        @Nullable AllocationStatus allocation,
        @Nullable Freeze freeze,
        List<LimitStatus> rulings) {
    public static GroupStatus of(
            Group group, boolean current, List<PolicyStatus> standings, List<LimitStatus> rulings) {
        return new GroupStatus(
                group,
                current,
                first(standings, CoreLimit.class),
                first(standings, PacedStatus.class),
                first(standings, AllocationStatus.class),
                first(standings, Freeze.class),
                rulings);
    }

    public List<PolicyStatus> standings() {
        return Stream.<PolicyStatus>of(coreLimit, paced, allocation, freeze)
                .filter(Objects::nonNull)
                .toList();
    }

    /** The worst that became of any of its limits. */
    public LimitStatus.State state() {
        return rulings.stream()
                .map(LimitStatus::state)
                .min(naturalOrder())
                .orElse(group.enforced() ? LimitStatus.State.NOT_APPLIED : LimitStatus.State.OBSERVED);
    }

    /** Why its limits do not bind, or empty. */
    public String caveat() {
        return rulings.stream()
                .map(LimitStatus::caveat)
                .filter(caveat -> !caveat.isEmpty())
                .distinct()
                .collect(joining("; "));
    }

    /** The weekly core limit, unless a freeze makes it none. */
    public Optional<Cores> coresAllowed() {
        return freeze != null
                ? Optional.of(Cores.NONE)
                : Optional.ofNullable(coreLimit).map(CoreLimit::limit);
    }

    public boolean overBudget() {
        return (coreLimit != null && coreLimit.overspent()) || (paced != null && Money.ZERO.exceeds(paced.available()));
    }

    public Optional<LimitStatus> ruling(SlurmField field) {
        return rulings.stream()
                .filter(ruling -> ruling.proposal().target().field() == field)
                .findFirst();
    }

    /** The CPUs to which a user is capped within the group. */
    public Optional<SlurmValue> capOf(String user) {
        SlurmTarget target = SlurmTarget.ofUser(group.account().name(), user);
        return rulings.stream()
                .map(LimitStatus::proposal)
                .filter(cap -> cap.target().equals(target))
                .map(Proposal::value)
                .findFirst();
    }

    /** The balances that entries can be made to today. */
    public List<AvailableBalance> funds() {
        return Stream.concat(
                        Stream.ofNullable(allocation)
                                .filter(AllocationStatus::active)
                                .map(balance -> balance.funds(group.account())),
                        Stream.ofNullable(paced).filter(PacedStatus::active).map(pace -> pace.funds(group.account())))
                .toList();
    }

    /** Every step of every standing, and which binds if there are two. */
    public List<String> arithmetic() {
        Stream<String> binding = rulings.stream()
                .map(LimitStatus::proposal)
                .filter(proposal ->
                        standings().size() > 1 && proposal.target().field().isLimit())
                .map(proposal -> "The " + proposal.source() + " sets the tighter "
                        + proposal.target().field().slurmName() + ", " + proposal.value() + ".");
        return Stream.concat(standings().stream().flatMap(standing -> standing.arithmetic().stream()), binding)
                .toList();
    }

    private static <T extends PolicyStatus> @Nullable T first(List<PolicyStatus> standings, Class<T> type) {
        return standings.stream()
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst()
                .orElse(null);
    }
}
