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

/** What a cycle does to Slurm. A dry run, or one that has no view of the cluster, does nothing, and says what it would have done. */
final class ApplyStep {
    private final Optional<Reconciler> reconciler;
    private final Trigger trigger;
    private final Reconciliation outcome;
    private final List<Problem> problems;

    /** Applies the proposals. */
    ApplyStep(
            Repositories store,
            Ports ports,
            Optional<ClusterSnapshot> cluster,
            Trigger trigger,
            List<Proposal> proposals) {
        this.trigger = trigger;
        this.reconciler = cluster.map(snapshot ->
                new Reconciler(store.managedValues(), ports.cluster().orElseThrow(), snapshot, ports.wallClock()));
        this.outcome = reconciler
                .map(each -> trigger.dryRun() ? each.preview(proposals) : each.reconcile(proposals))
                .orElseGet(() -> Reconciliation.blind(
                        proposals,
                        ports.cluster().isEmpty() ? "no cluster is configured" : "the cluster could not be read"));
        this.problems = new ArrayList<>(outcome.problems());
    }

    /** Sends the actions that the cluster, as it now stands, calls for, with some others. */
    void followUp(Consumer<FollowUpActions> care, List<HeadNodeAction> others) {
        reconciler.filter(each -> !trigger.dryRun()).ifPresent(each -> {
            problems.addAll(each.unmanagedValues().stream().toList());
            if (!each.cluster().headNode().paused() && each.hasApplied()) {
                FollowUpActions followUp = new FollowUpActions(each.cluster(), trigger.at(), others);
                care.accept(followUp);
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
        return outcome.changes();
    }

    List<Problem> problems() {
        return problems;
    }
}
