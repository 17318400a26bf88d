package hpcbudget.core.app.cycle;

import hpcbudget.core.app.Ports;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.app.service.FollowUpActions;
import hpcbudget.core.app.service.ResizeStep;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.HeadNodeAction;
import hpcbudget.core.cluster.reconcile.Change;
import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.cluster.reconcile.Reconciler;
import hpcbudget.core.cluster.reconcile.Reconciliation;
import hpcbudget.core.common.Problem;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.HeldJobs;
import hpcbudget.core.report.status.StatusWording;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What a cycle does to one Slurm. A dry run, or one that has no view of the cluster, does nothing, and says what it would have done. */
final class ApplyStep {
    private final Optional<Reconciler> reconciler;
    private final Trigger trigger;
    private final String whyBlind;
    private final List<Problem> problems = new ArrayList<>();
    private final List<Change> made = new ArrayList<>();
    private Reconciliation outcome = new Reconciliation(List.of(), List.of(), List.of());

    ApplyStep(Repositories store, Ports ports, Optional<ClusterSnapshot> cluster, Trigger trigger) {
        this.trigger = trigger;
        this.reconciler = cluster.map(snapshot ->
                new Reconciler(store.managedValues(), ports.cluster().orElseThrow(), snapshot, ports.wallClock()));
        this.whyBlind = ports.cluster().isEmpty() ? "no cluster is configured" : "the cluster could not be read";
    }

    /** A second set of proposals takes the place of the first, and adds to its changes. */
    void apply(List<Proposal> proposals) {
        outcome.changes().stream()
                .filter(change -> change.outcome() == Change.Outcome.MADE)
                .forEach(made::add);
        outcome = reconciler
                .map(each -> trigger.dryRun() ? each.preview(proposals) : each.reconcile(proposals))
                .orElseGet(() -> Reconciliation.blind(proposals, whyBlind));
        problems.addAll(outcome.problems());
        reconciler.ifPresent(each -> problems.addAll(each.keptQos(proposals)));
    }

    /** Makes sure, if it can, that no plan is still on its way. */
    boolean confirm() {
        return trigger.dryRun() || reconciler.map(Reconciler::confirm).orElse(false);
    }

    /** As it was last seen. */
    Optional<ClusterSnapshot> cluster() {
        return reconciler.map(Reconciler::cluster);
    }

    /** Sends the actions that the cluster, as it now stands, calls for, with some others. */
    void followUp(Consumer<FollowUpActions> workOut, List<HeadNodeAction> others) {
        reconciler.filter(each -> !trigger.dryRun()).ifPresent(each -> {
            problems.addAll(each.unmanagedValues().stream().toList());
            if (!each.cluster().headNode().paused() && each.hasApplied()) {
                FollowUpActions followUp = new FollowUpActions(each.cluster(), trigger.at(), others);
                workOut.accept(followUp);
                problems.addAll(followUp.problems());
                each.run(followUp.actions()).ifPresent(problems::add);
            }
        });
    }

    HeldJobs queues(List<GroupStatus> groups, StatusWording wording, ResizeStep resize) {
        return reconciler
                .map(Reconciler::cluster)
                .map(cluster -> HeldJobs.of(cluster, groups, wording, job -> resize.explain(job, cluster)))
                .orElse(HeldJobs.UNKNOWN);
    }

    List<LimitStatus> limits() {
        return outcome.limits();
    }

    List<Change> changes() {
        return Stream.concat(made.stream(), outcome.changes().stream()).toList();
    }

    List<Problem> problems() {
        return problems;
    }
}
