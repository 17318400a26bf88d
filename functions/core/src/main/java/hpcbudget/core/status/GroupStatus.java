package hpcbudget.core.status;

import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.allocation.Balance;
import hpcbudget.core.cluster.Field;
import hpcbudget.core.cluster.Target;
import hpcbudget.core.cluster.Value;
import hpcbudget.core.corelimit.CoreLimit;
import hpcbudget.core.entry.Funds;
import hpcbudget.core.freeze.Freeze;
import hpcbudget.core.group.Group;
import hpcbudget.core.paced.Pace;
import hpcbudget.core.policy.Standing;
import hpcbudget.core.reconcile.Proposal;
import hpcbudget.core.reconcile.Ruling;
import hpcbudget.core.value.Cores;
import hpcbudget.core.value.Money;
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
        @Nullable Pace paced,
        @Nullable Balance allocation,
        @Nullable Freeze freeze,
        List<Ruling> rulings) {
    public static GroupStatus of(Group group, boolean current, List<Standing> standings, List<Ruling> rulings) {
        return new GroupStatus(
                group,
                current,
                first(standings, CoreLimit.class),
                first(standings, Pace.class),
                first(standings, Balance.class),
                first(standings, Freeze.class),
                rulings);
    }

    public List<Standing> standings() {
        return Stream.<Standing>of(coreLimit, paced, allocation, freeze)
                .filter(Objects::nonNull)
                .toList();
    }

    /** The worst that became of any of its limits. */
    public Ruling.State state() {
        return rulings.stream()
                .map(Ruling::state)
                .min(naturalOrder())
                .orElse(group.enforced() ? Ruling.State.NOT_APPLIED : Ruling.State.OBSERVED);
    }

    /** Why its limits do not bind, or empty. */
    public String caveat() {
        return rulings.stream()
                .map(Ruling::caveat)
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

    public Optional<Ruling> ruling(Field field) {
        return rulings.stream()
                .filter(ruling -> ruling.proposal().target().field() == field)
                .findFirst();
    }

    /** The CPUs to which a user is capped within the group. */
    public Optional<Value> capOf(String user) {
        Target target = Target.ofUser(group.account().name(), user);
        return rulings.stream()
                .map(Ruling::proposal)
                .filter(cap -> cap.target().equals(target))
                .map(Proposal::value)
                .findFirst();
    }

    /** The balances that entries can be made to today. */
    public List<Funds> funds() {
        return Stream.concat(
                        Stream.ofNullable(allocation)
                                .filter(Balance::active)
                                .map(balance -> balance.funds(group.account())),
                        Stream.ofNullable(paced).filter(Pace::active).map(pace -> pace.funds(group.account())))
                .toList();
    }

    /** Every step of every standing, and which binds if there are two. */
    public List<String> arithmetic() {
        Stream<String> binding = rulings.stream()
                .map(Ruling::proposal)
                .filter(proposal ->
                        standings().size() > 1 && proposal.target().field().isLimit())
                .map(proposal -> "The " + proposal.source() + " sets the tighter "
                        + proposal.target().field().slurmName() + ", " + proposal.value() + ".");
        return Stream.concat(standings().stream().flatMap(standing -> standing.arithmetic().stream()), binding)
                .toList();
    }

    private static <T extends Standing> @Nullable T first(List<Standing> standings, Class<T> type) {
        return standings.stream()
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst()
                .orElse(null);
    }
}
