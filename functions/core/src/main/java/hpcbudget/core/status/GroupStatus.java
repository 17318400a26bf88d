package hpcbudget.core.status;

import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.corelimit.CoreLimit;
import hpcbudget.core.group.Group;
import hpcbudget.core.policy.Standing;
import hpcbudget.core.reconcile.Ruling;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One group after a cycle.
 *
 * @param current false if a fact was missing, so that these are the figures of an earlier cycle
 * @param rulings its limits in Slurm
 */
public record GroupStatus(
        Group group, boolean current, @Nullable CoreLimit coreLimit, List<Ruling> rulings) {
    public List<Standing> standings() {
        return Stream.<Standing>ofNullable(coreLimit).toList();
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

    /** Whether it has a standing under every policy that applies to it. */
    public boolean complete() {
        return coreLimit != null;
    }

    /** With what it lacks taken from an earlier cycle. */
    public GroupStatus filledFrom(@Nullable GroupStatus earlier) {
        return new GroupStatus(group, false, earlier == null ? null : earlier.coreLimit, rulings);
    }

    public boolean overBudget() {
        return coreLimit != null && coreLimit.overspent();
    }
}
