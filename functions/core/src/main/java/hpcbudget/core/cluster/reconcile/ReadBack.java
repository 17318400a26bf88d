package hpcbudget.core.cluster.reconcile;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.check.LimitBypassCheck;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.group.Mode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Judges proposals and changes by what Slurm is seen to hold, never by what was sent. */
final class ReadBack {
    private final Map<SlurmTarget, Proposal> winners;
    private final ClusterSnapshot snapshot;
    private final LimitBypassCheck bypasses;
    private final Map<String, Problem> problems = new LinkedHashMap<>();

    ReadBack(Map<SlurmTarget, Proposal> winners, ClusterSnapshot snapshot) {
        this.winners = winners;
        this.snapshot = snapshot;
        this.bypasses = new LimitBypassCheck(snapshot);
    }

    Reconciliation unsent(List<Change> changes) {
        snapshot.headNode().pause().ifPresent(this::report);
        return result(
                changes, snapshot.headNode().paused() ? "changes are paused on the head node" : "this is a dry run");
    }

    Reconciliation lost(List<Change> changes, UnavailableException failure) {
        report(Problem.failure(
                "slurm/apply", "Limits could not be applied", failure.reason() + " The next cycle tries again."));
        return result(
                changes.stream()
                        .map(change -> change.ending(Change.Outcome.FAILED))
                        .toList(),
                "the head node did not confirm it");
    }

    Reconciliation sent(List<Change> changes, String errors) {
        List<Change> ended = changes.stream()
                .map(change -> change.ending(
                        holds(change.target(), change.to()) ? Change.Outcome.MADE : Change.Outcome.FAILED))
                .toList();
        List<Change> failed = ended.stream()
                .filter(change -> change.outcome() == Change.Outcome.FAILED)
                .toList();
        if (!failed.isEmpty()) {
            report(Problem.failure(
                    "slurm/not-read-back",
                    "Slurm did not take some changes",
                    "These were sent and did not read back: " + Text.list(failed) + ". "
                            + (errors.isEmpty() ? "" : "Slurm said: " + errors + " ") + "The next cycle tries again."));
        }
        ended.stream()
                .filter(change -> change.cause() == Change.Cause.HAND_EDIT)
                .map(ReadBack::drift)
                .forEach(this::report);
        return result(ended, "Slurm did not take the change");
    }

    private static Problem drift(Change change) {
        String repair = change.outcome() == Change.Outcome.MADE
                ? "It is " + change.to() + " again."
                : "It could not be put back.";
        if (change.target().field().isProvisioned()) {
            return Problem.warning(
                    "slurm/drift/" + change.target().key(),
                    "An account or association was changed by hand",
                    change.target() + " had been changed to " + change.from() + ". " + repair
                            + " To change it for good, edit the budget sheet or the sheet of members.");
        }
        if (change.target().field().owner() == SlurmField.Owner.PARTITION) {
            return Problem.warning(
                    "slurm/drift/" + change.target().key(),
                    "Partition " + change.target().object() + " lost a setting",
                    change.target() + " had become " + change.from() + ", as happens when Slurm is reconfigured. "
                            + repair + " `hpcbudget doctor` prints the queue setting that keeps the ceiling in place.");
        }
        return Problem.warning(
                "slurm/drift/" + change.target().key() + "/" + change.from(),
                "A limit was changed by hand",
                change.target() + " had been changed to " + change.from() + ". " + repair
                        + " To change a limit for good, change the group's budget or put it in observe mode.");
    }

    private Reconciliation result(List<Change> changes, String whyNotApplied) {
        List<LimitStatus> limits = winners.values().stream()
                .map(proposal -> statusOf(proposal, whyNotApplied))
                .toList();
        List<Change> all = new ArrayList<>(changes);
        for (Proposal proposal : winners.values()) {
            if (proposal.mode() == Mode.OBSERVE) {
                snapshot.valueOf(proposal.target())
                        .filter(actual -> !actual.equals(proposal.value()))
                        .ifPresent(actual -> all.add(new Change(
                                proposal.target(),
                                actual,
                                proposal.value(),
                                Change.Cause.DECISION,
                                Change.Outcome.WOULD_BE_MADE)));
            }
        }
        return new Reconciliation(limits, all, List.copyOf(problems.values()));
    }

    private LimitStatus statusOf(Proposal proposal, String whyNotApplied) {
        SlurmTarget target = proposal.target();
        boolean enforced = proposal.mode() == Mode.ENFORCE;
        List<Problem> around = bypasses.around(target);
        around.forEach(problem -> report(problem.failing(enforced)));
        if (!enforced) {
            return LimitStatus.observed(proposal);
        }
        Optional<SlurmValue> actual = snapshot.valueOf(target);
        if (actual.isEmpty()) {
            return LimitStatus.notApplied(
                    proposal,
                    target.field().owner() == SlurmField.Owner.ACCOUNT
                                    && snapshot.account(target.object()).isEmpty()
                            ? "Slurm has no account " + target.object()
                            : target + " is not ours to change");
        }
        if (!proposal.satisfiedBy(actual.get())) {
            return LimitStatus.notApplied(proposal, whyNotApplied);
        }
        return around.isEmpty()
                ? new LimitStatus(proposal, LimitStatus.State.ENFORCED, "")
                : new LimitStatus(
                        proposal, LimitStatus.State.NOT_ENFORCED, around.get(0).title());
    }

    private boolean holds(SlurmTarget target, SlurmValue value) {
        return snapshot.valueOf(target).equals(Optional.of(value));
    }

    private void report(Problem problem) {
        problems.merge(problem.key(), problem, (one, other) -> one.failure() ? one : other);
    }
}
