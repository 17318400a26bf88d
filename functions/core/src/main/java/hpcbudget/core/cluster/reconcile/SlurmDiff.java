package hpcbudget.core.cluster.reconcile;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.SlurmSetting;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.group.Mode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Compares what is wanted with what Slurm holds. It writes nothing. */
final class SlurmDiff {
    private final ClusterSnapshot snapshot;
    private final Map<SlurmTarget, ManagedValue> holdings = new LinkedHashMap<>();
    private final List<Change> changes = new ArrayList<>();

    SlurmDiff(Map<SlurmTarget, Proposal> winners, List<ManagedValue> held, ClusterSnapshot snapshot) {
        this.snapshot = snapshot;
        for (ManagedValue holding : held) {
            // A holding lapses with its object, and when root has put the target back on the head node.
            snapshot.valueOf(holding.target())
                    .filter(actual -> holding.explains(actual)
                            || snapshot.headNode().originals().containsKey(holding.target()))
                    .ifPresent(actual -> holdings.put(holding.target(), holding));
        }
        for (Proposal proposal : winners.values()) {
            if (proposal.mode() == Mode.ENFORCE) {
                snapshot.valueOf(proposal.target()).ifPresent(actual -> enforce(proposal, actual));
            }
        }
        for (ManagedValue holding : List.copyOf(holdings.values())) {
            if (!enforced(winners, holding.target()) && !snapshot.inUse(holding.target())) {
                restore(holding);
            }
        }
    }

    static boolean enforced(Map<SlurmTarget, Proposal> winners, SlurmTarget target) {
        Proposal winner = winners.get(target);
        return winner != null && winner.mode() == Mode.ENFORCE;
    }

    /** What will be held once the changes have been sent. */
    List<ManagedValue> holdings() {
        return List.copyOf(holdings.values());
    }

    List<Change> changes() {
        return List.copyOf(changes);
    }

    /** Originals that the head node has yet to write down. */
    List<SlurmSetting> toRemember() {
        return holdings.values().stream()
                .filter(holding -> !snapshot.headNode().originals().containsKey(holding.target()))
                .map(holding -> new SlurmSetting(holding.target(), holding.original()))
                .toList();
    }

    private void enforce(Proposal proposal, SlurmValue actual) {
        SlurmTarget target = proposal.target();
        ManagedValue before = holdings.get(target);
        // If the store was lost, the head node still knows what came before us.
        SlurmValue original = before != null
                ? before.original()
                : snapshot.headNode().originals().getOrDefault(target, actual);
        boolean ours = before != null && before.explains(actual);
        SlurmValue wanted = ours && proposal.satisfiedBy(actual) ? actual : proposal.value();
        holdings.put(target, new ManagedValue(target, original, actual, wanted));
        if (!actual.equals(wanted)) {
            Change.Cause cause = before == null || ours ? Change.Cause.DECISION : Change.Cause.HAND_EDIT;
            changes.add(new Change(target, actual, proposal.value(), cause, Change.Outcome.WOULD_BE_MADE));
        }
    }

    private void restore(ManagedValue holding) {
        SlurmValue actual = snapshot.valueOf(holding.target()).orElseThrow();
        holdings.put(
                holding.target(), new ManagedValue(holding.target(), holding.original(), actual, holding.original()));
        if (!actual.equals(holding.original())) {
            changes.add(new Change(
                    holding.target(), actual, holding.original(), Change.Cause.RESTORE, Change.Outcome.WOULD_BE_MADE));
        }
    }
}
