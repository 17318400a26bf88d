package hpcbudget.core.policy;

import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Problem;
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
}
