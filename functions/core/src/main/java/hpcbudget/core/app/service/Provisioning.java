package hpcbudget.core.app.service;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.Cluster;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.MadeAssociations;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.reconcile.Change;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.cluster.reconcile.Reconciler;
import hpcbudget.core.cluster.reconcile.Reconciliation;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.Mode;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes one cluster's accounts and associations. What was made stays until the cluster is released, so that no edit of a sheet or of the mode deletes anything. */
public record Provisioning(Repositories store, Cluster cluster, InstantSource wallClock, boolean dryRun) {
    /** The cluster afterwards, which in a dry run is only imagined. */
    public record Outcome(ClusterSnapshot after, List<Change> changes, List<Problem> problems) {}

    /** Nothing if the site has no accounts made. */
    public Optional<Outcome> make(Settings settings, LocalDate today, ClusterSnapshot before) {
        return settings.wantedAccounts(today).map(wanted -> {
            List<Proposal> proposals = wanted.proposals(before);
            Set<SlurmTarget> enforced = proposals.stream()
                    .filter(proposal -> proposal.mode() == Mode.ENFORCE)
                    .map(Proposal::target)
                    .collect(toSet());
            MadeAssociations made = new MadeAssociations(before);
            // One that is no longer wanted is forgotten once someone has deleted it.
            Outcome outcome = reconcile(
                    before,
                    proposals,
                    target -> enforced.contains(target) || (target.field().isProvisioned() && !made.exists(target)));
            return new Outcome(
                    dryRun ? wanted.imaginedIn(before) : outcome.after(),
                    outcome.changes(),
                    Stream.concat(wanted.missingParents(before).stream(), outcome.problems().stream())
                            .toList());
        });
    }

    /** Nothing if there is nothing to remove or forget. */
    public Optional<Outcome> remove(ClusterSnapshot before) {
        if (before.headNode().originals().keySet().stream()
                .noneMatch(target -> target.field().isProvisioned())) {
            return Optional.empty();
        }
        Outcome outcome = reconcile(before, List.of(), target -> target.field().isProvisioned());
        List<String> kept = new MadeAssociations(outcome.after())
                .all().stream()
                        .filter(outcome.after()::inUse)
                        .map(SlurmTarget::object)
                        .toList();
        List<Problem> problems = new ArrayList<>(outcome.problems());
        if (!kept.isEmpty()) {
            problems.add(Problem.warning(
                    "provisioning/kept",
                    "Some accounts and associations are left in Slurm",
                    "A job, or something that the site added, still needs these: " + Text.list(kept)
                            + ". A later cycle removes each once it is free."));
        }
        return Optional.of(new Outcome(outcome.after(), outcome.changes(), problems));
    }

    private Outcome reconcile(ClusterSnapshot before, List<Proposal> proposals, Predicate<SlurmTarget> scope) {
        Reconciler reconciler = new Reconciler(store.managedValues(), cluster, before, wallClock, scope);
        Reconciliation result = dryRun ? reconciler.preview(proposals) : reconciler.reconcile(proposals);
        return new Outcome(reconciler.cluster(), result.changes(), result.problems());
    }
}
