package hpcbudget.core.cluster.reconcile;

import hpcbudget.core.common.Problem;
import hpcbudget.core.group.Mode;
import java.util.List;

/** What became of a cycle's proposals. */
public record Reconciliation(List<LimitStatus> limits, List<Change> changes, List<Problem> problems) {
    /** For a cycle that has no view of the cluster, and so changes nothing. */
    public static Reconciliation blind(List<Proposal> proposals, String why) {
        List<LimitStatus> limits = Proposal.winners(proposals).values().stream()
                .map(proposal -> proposal.mode() == Mode.ENFORCE
                        ? LimitStatus.notApplied(proposal, why)
                        : LimitStatus.observed(proposal))
                .toList();
        return new Reconciliation(limits, List.of(), List.of());
    }
}
