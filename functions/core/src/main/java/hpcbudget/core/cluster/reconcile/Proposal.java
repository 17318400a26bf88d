package hpcbudget.core.cluster.reconcile;

import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.Mode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A value that a policy wants in Slurm.
 *
 * @param slack how far a value that we set earlier may be from this one, and still be left alone
 * @param group whose it is; nobody's if it concerns the whole cluster
 * @param mode in observe mode it is only shown
 */
public record Proposal(
        SlurmTarget target,
        SlurmValue value,
        long slack,
        LimitSource source,
        @Nullable GroupName group,
        Mode mode) {
    public static Proposal of(Group group, SlurmField field, SlurmValue value, LimitSource source) {
        return of(group, SlurmTarget.of(field, group.account()), value, source);
    }

    public static Proposal of(Group group, SlurmTarget target, SlurmValue value, LimitSource source) {
        return new Proposal(target, value, 0, source, group.name(), group.mode());
    }

    public Proposal withValue(SlurmValue other) {
        return new Proposal(target, other, slack, source, group, mode);
    }

    public Proposal withSlack(long other) {
        return new Proposal(target, value, other, source, group, mode);
    }

    public boolean satisfiedBy(SlurmValue actual) {
        return actual.equals(value) || (slack > 0 && Math.abs(actual.limit() - value.limit()) <= slack);
    }

    public Proposal in(Mode other) {
        return new Proposal(target, value, slack, source, group, other);
    }

    public Proposal heldBy(Group holder) {
        return new Proposal(target, value, slack, source, holder.name(), holder.mode());
    }

    /** For each target, the tightest proposal. One that is enforced beats one that is only observed. */
    public static Map<SlurmTarget, Proposal> winners(List<Proposal> proposals) {
        Map<SlurmTarget, Proposal> winners = new LinkedHashMap<>();
        proposals.forEach(proposal -> winners.merge(proposal.target, proposal, Proposal::tighter));
        return winners;
    }

    private static Proposal tighter(Proposal one, Proposal other) {
        if (one.mode != other.mode) {
            return one.mode == Mode.ENFORCE ? one : other;
        }
        return other.value.limit() < one.value.limit() ? other : one;
    }
}
