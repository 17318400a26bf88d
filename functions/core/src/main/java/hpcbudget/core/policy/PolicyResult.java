package hpcbudget.core.policy;

import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.Group;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A policy's answer.
 *
 * @param undecided groups for which a fact was missing; their last proposals are repeated
 */
public record PolicyResult(
        List<PolicyStatus> statuses, List<Proposal> proposals, Set<GroupName> undecided, List<Problem> problems) {
    /** One to fill in. */
    public static PolicyResult empty() {
        return new PolicyResult(new ArrayList<>(), new ArrayList<>(), new HashSet<>(), new ArrayList<>());
    }

    /** For when a fact is missing that all of these groups need. */
    public static PolicyResult leavingUndecided(List<Group> groups) {
        PolicyResult result = empty();
        groups.forEach(group -> result.undecided.add(group.name()));
        return result;
    }

    /** Proposes the most CPUs that a group's jobs may have at once. */
    public void limitCpus(Group group, long cpus, LimitSource source) {
        proposals.add(Proposal.of(group, SlurmField.ACCOUNT_CPUS, SlurmValue.of(cpus), source));
    }
}
