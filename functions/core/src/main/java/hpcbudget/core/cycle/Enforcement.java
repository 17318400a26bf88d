package hpcbudget.core.cycle;

import hpcbudget.core.cluster.Errand;
import hpcbudget.core.cluster.Snapshot;
import hpcbudget.core.reconcile.Change;
import hpcbudget.core.reconcile.Proposal;
import hpcbudget.core.reconcile.Reconciler;
import hpcbudget.core.reconcile.Reconciliation;
import hpcbudget.core.reconcile.Ruling;
import hpcbudget.core.resize.Resizing;
import hpcbudget.core.status.GroupStatus;
import hpcbudget.core.status.Queues;
import hpcbudget.core.store.Session;
import hpcbudget.core.value.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** What a cycle does to Slurm. A dry run, or one that has no view of the cluster, does nothing, and says what it would have done. */
final class Enforcement {
    private final Optional<Reconciler> reconciler;
    private final Trigger trigger;
    private final Reconciliation outcome;
    private final List<Problem> problems;

    /** Applies the proposals. */
    Enforcement(Session session, Ports ports, Optional<Snapshot> cluster, Trigger trigger, List<Proposal> proposals) {
        this.trigger = trigger;
        this.reconciler = cluster.map(
                snapshot -> new Reconciler(session, ports.cluster().orElseThrow(), snapshot, ports.wallClock()));
        this.outcome = reconciler
                .map(each -> trigger.dryRun() ? each.preview(proposals) : each.reconcile(proposals))
                .orElseGet(() -> Reconciliation.blind(
                        proposals,
                        ports.cluster().isEmpty() ? "no cluster is configured" : "the cluster could not be read"));
        this.problems = new ArrayList<>(outcome.problems());
    }

    /** Sends the errands that the cluster, as it now stands, calls for, with some others. */
    void followUp(Consumer<Aftercare> care, List<Errand> others) {
        reconciler.filter(each -> !trigger.dryRun()).ifPresent(each -> {
            problems.addAll(each.strays().stream().toList());
            if (!each.cluster().headNode().paused() && each.hasApplied()) {
                Aftercare aftercare = new Aftercare(each.cluster(), trigger.at(), others);
                care.accept(aftercare);
                problems.addAll(aftercare.problems());
                each.run(aftercare.errands()).ifPresent(problems::add);
            }
        });
    }

    Queues queues(List<GroupStatus> groups, Optional<Resizing> resizing) {
        return reconciler
                .map(each -> Queues.of(each.cluster(), groups, resizing))
                .orElse(Queues.UNKNOWN);
    }

    List<Ruling> rulings() {
        return outcome.rulings();
    }

    List<Change> changes() {
        return outcome.changes();
    }

    List<Problem> problems() {
        return problems;
    }
}
