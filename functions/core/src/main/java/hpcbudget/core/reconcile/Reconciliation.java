package hpcbudget.core.reconcile;

import hpcbudget.core.group.Mode;
import hpcbudget.core.value.Problem;
import java.util.List;

/** What became of a cycle's proposals. */
public record Reconciliation(List<Ruling> rulings, List<Change> changes, List<Problem> problems) {
    /** For a cycle that has no view of the cluster, and so changes nothing. */
    public static Reconciliation blind(List<Proposal> proposals, String why) {
        List<Ruling> rulings = Proposal.winners(proposals).values().stream()
                .map(proposal ->
                        proposal.mode() == Mode.ENFORCE ? Ruling.notApplied(proposal, why) : Ruling.observed(proposal))
                .toList();
        return new Reconciliation(rulings, List.of(), List.of());
    }
}
