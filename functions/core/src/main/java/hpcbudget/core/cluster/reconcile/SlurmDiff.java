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
    private final Map<SlurmTarget, ManagedValue> managed = new LinkedHashMap<>();
    private final List<Change> changes = new ArrayList<>();

    SlurmDiff(Map<SlurmTarget, Proposal> winners, List<ManagedValue> held, ClusterSnapshot snapshot) {
        this.snapshot = snapshot;
        for (ManagedValue value : held) {
            // A managed value lapses with its object, and when root has put the target back on the head node.
            snapshot.valueOf(value.target())
                    .filter(actual -> value.explains(actual)
                            || snapshot.headNode().originals().containsKey(value.target()))
                    .ifPresent(actual -> managed.put(value.target(), value));
        }
        for (Proposal proposal : winners.values()) {
            if (proposal.mode() == Mode.ENFORCE) {
                snapshot.valueOf(proposal.target()).ifPresent(actual -> enforce(proposal, actual));
            }
        }
        for (ManagedValue value : List.copyOf(managed.values())) {
            if (!enforced(winners, value.target()) && !snapshot.inUse(value.target())) {
                restore(value);
            }
        }
    }

    static boolean enforced(Map<SlurmTarget, Proposal> winners, SlurmTarget target) {
        Proposal winner = winners.get(target);
        return winner != null && winner.mode() == Mode.ENFORCE;
    }

    /** What will be held once the changes have been sent. */
    List<ManagedValue> managed() {
        return List.copyOf(managed.values());
    }

    List<Change> changes() {
        return List.copyOf(changes);
    }

    /** Originals that the head node has yet to write down. */
    List<SlurmSetting> toRemember() {
        return managed.values().stream()
                .filter(value -> !snapshot.headNode().originals().containsKey(value.target()))
                .map(value -> new SlurmSetting(value.target(), value.original()))
                .toList();
    }

    private void enforce(Proposal proposal, SlurmValue actual) {
        SlurmTarget target = proposal.target();
        ManagedValue before = managed.get(target);
        // If the store was lost, the head node still knows what came before us.
        SlurmValue original = before != null
                ? before.original()
                : snapshot.headNode()
                        .originals()
                        .getOrDefault(target, snapshot.isShared(target) ? SlurmValue.UNSET : actual);
        boolean ours = before != null && (before.explains(actual) || snapshot.isShared(target));
        SlurmValue wanted = ours && proposal.satisfiedBy(actual) ? actual : proposal.value();
        managed.put(target, new ManagedValue(target, original, actual, wanted));
        if (!actual.equals(wanted)) {
            Change.Cause cause = before == null || ours ? Change.Cause.DECISION : Change.Cause.HAND_EDIT;
            changes.add(new Change(target, actual, proposal.value(), cause, Change.Outcome.WOULD_BE_MADE));
        }
    }

    private void restore(ManagedValue value) {
        // The site's own association was only ever looked at. If it has gone since, it is not made again.
        if (value.target().field().isProvisioned() && !value.original().equals(SlurmValue.UNSET)) {
            managed.remove(value.target());
            return;
        }
        SlurmValue actual = snapshot.valueOf(value.target()).orElseThrow();
        managed.put(value.target(), new ManagedValue(value.target(), value.original(), actual, value.original()));
        if (!actual.equals(value.original())) {
            changes.add(new Change(
                    value.target(), actual, value.original(), Change.Cause.RESTORE, Change.Outcome.WOULD_BE_MADE));
        }
    }
}
