package hpcbudget.core.policy;

import hpcbudget.core.reconcile.Proposal;
import hpcbudget.core.value.GroupName;
import hpcbudget.core.value.Problem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A policy's answer.
 *
 * @param undecided groups for which a fact was missing; their last proposals are repeated
 */
public record Verdict(
        List<Standing> standings, List<Proposal> proposals, Set<GroupName> undecided, List<Problem> problems) {
    /** One to fill in. */
    public static Verdict empty() {
        return new Verdict(new ArrayList<>(), new ArrayList<>(), new HashSet<>(), new ArrayList<>());
    }
}
