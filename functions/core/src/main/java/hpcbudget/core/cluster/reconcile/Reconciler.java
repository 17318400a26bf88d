package hpcbudget.core.cluster.reconcile;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.cluster.Cluster;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.HeadNodeAction;
import hpcbudget.core.cluster.Plan;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmSetting;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Writes the differences to Slurm. What it means to do is committed first, so a crash at any point loses no original. */
public final class Reconciler {

    private static final Duration PLAN_LIFE = Duration.ofMinutes(5);

    private final ManagedValueRepository store;
    private final Cluster cluster;
    private final InstantSource wallClock;
    private final List<ManagedValue> outOfScope;
    private ManagedValues stored;
    private ClusterSnapshot latest;

    /** For every setting. Accounts and associations themselves are left as they are. */
    public Reconciler(
            ManagedValueRepository store, Cluster cluster, ClusterSnapshot snapshot, InstantSource wallClock) {
        this(store, cluster, snapshot, wallClock, target -> !target.field().isProvisioned());
    }

    /**
     * A plan expires by the wall clock, whatever time the cycle is run for.
     *
     * @param scope the targets that it looks after; no other is restored for not being proposed
     */
    public Reconciler(
            ManagedValueRepository store,
            Cluster cluster,
            ClusterSnapshot snapshot,
            InstantSource wallClock,
            Predicate<SlurmTarget> scope) {
        this.latest = snapshot;
        this.store = store;
        this.cluster = cluster;
        this.wallClock = wallClock;
        ManagedValues all = store.read();
        this.stored = new ManagedValues(
                all.generation(),
                all.held().stream().filter(value -> scope.test(value.target())).toList());
        this.outOfScope =
                all.held().stream().filter(value -> !scope.test(value.target())).toList();
    }

    /** The cluster as it was last seen. */
    public ClusterSnapshot cluster() {
        return latest;
    }

    /** Whether this installation has ever sent the head node a plan. */
    public boolean hasApplied() {
        return stored.generation() > 0;
    }

    /** Whether every plan that was sent has either arrived or been overtaken, so that none can still change Slurm. */
    public boolean isConfirmed() {
        return stored.generation() <= latest.headNode().generation();
    }

    /** Overtakes a plan whose answer was lost, if there is one, with an empty plan. Says whether that leaves all confirmed. */
    public boolean confirm() {
        try {
            if (!isConfirmed() && !latest.headNode().paused()) {
                send(nextPlan(List.of()));
            }
            return isConfirmed();
        } catch (UnavailableException failure) {
            return false;
        }
    }

    /** Values that the head node knows were changed, and that this store knows nothing of. They are not ours to restore. */
    public Optional<Problem> unmanagedValues() {
        Set<SlurmTarget> held = Stream.concat(stored.held().stream(), outOfScope.stream())
                .map(ManagedValue::target)
                .collect(toSet());
        List<String> unmanagedValues = latest.headNode().originals().keySet().stream()
                .filter(target -> !held.contains(target))
                .map(SlurmTarget::toString)
                .sorted()
                .toList();
        String command = "sudo " + Text.shellWord(latest.headNode().command());
        return unmanagedValues.isEmpty()
                ? Optional.empty()
                : Optional.of(Problem.warning(
                                "slurm/strays",
                                "Slurm has limits from another hpcbudget store",
                                "Nothing here keeps these up to date: " + Text.list(unmanagedValues)
                                        + ". If that installation is gone, restore them; the next cycle sets this one's limits again.")
                        .withFix(command + " restore && " + command + " resume"));
    }

    /** The QOS that are no longer wanted, and stay only because Slurm's configuration names them. */
    public List<Problem> keptQos(List<Proposal> proposals) {
        Map<SlurmTarget, Proposal> winners = Proposal.winners(proposals);
        return stored.held().stream()
                .map(ManagedValue::target)
                .filter(target -> target.field() == SlurmField.QOS
                        && !SlurmDiff.enforced(winners, target)
                        && latest.headNode().configuredQos().contains(target.object()))
                .map(
                        target -> Problem.warning(
                                "slurm/qos-kept/" + target.object(),
                                "QOS " + target.object() + " is left in Slurm",
                                "Slurm's configuration names it, and slurmctld may not start without it. Once you take it out of slurm.conf, or out of the queues' CustomSlurmSettings, the next cycle deletes it."))
                .toList();
    }

    /** Sends actions in a plan of their own, if there are any. The next cycle sees what came of them. */
    public Optional<Problem> run(List<HeadNodeAction> actions) {
        String complaint;
        try {
            complaint = actions.isEmpty() ? "" : cluster.applyUnread(nextPlan(actions));
        } catch (UnavailableException failure) {
            complaint = failure.reason();
        }
        return complaint.isEmpty()
                ? Optional.empty()
                : Optional.of(Problem.failure(
                        "slurm/errands",
                        "Some work on the head node failed",
                        complaint + " The next cycle tries again."));
    }

    /** Says what {@link #reconcile} would do. */
    public Reconciliation preview(List<Proposal> proposals) {
        Map<SlurmTarget, Proposal> winners = Proposal.winners(proposals);
        return new ReadBack(winners, latest).unsent(new SlurmDiff(winners, stored.held(), latest).changes());
    }

    public Reconciliation reconcile(List<Proposal> proposals) {
        if (latest.headNode().paused()) {
            return preview(proposals);
        }
        Map<SlurmTarget, Proposal> winners = Proposal.winners(proposals);
        SlurmDiff difference = new SlurmDiff(winners, stored.held(), latest);
        List<Change> changes = difference.changes();
        String errors = "";
        if (!changes.isEmpty() || !difference.toRemember().isEmpty()) {
            List<SlurmSetting> settings = changes.stream()
                    .map(change -> new SlurmSetting(change.target(), change.to()))
                    .toList();
            Plan plan = nextPlan(difference.managed(), difference.toRemember(), settings, List.of(), List.of());
            try {
                errors = send(plan);
            } catch (UnavailableException failure) {
                return new ReadBack(winners, latest).lost(changes, failure);
            }
        }
        ClusterSnapshot after = latest;
        settle(winners, difference.managed(), after);
        return new ReadBack(winners, after).sent(changes, errors);
    }

    /** Notes what was read back, and lets go of the targets that have their originals again. */
    private void settle(Map<SlurmTarget, Proposal> winners, List<ManagedValue> managed, ClusterSnapshot after) {
        List<ManagedValue> seen = managed.stream()
                .map(value -> after.valueOf(value.target()).map(value::seen).orElse(value))
                .toList();
        List<ManagedValue> kept = seen.stream()
                .filter(value -> SlurmDiff.enforced(winners, value.target())
                        || !value.verified().equals(value.original()))
                .toList();
        Set<SlurmTarget> keptTargets = kept.stream().map(ManagedValue::target).collect(toSet());
        List<SlurmTarget> released = Stream.concat(stored.held().stream(), seen.stream())
                .map(ManagedValue::target)
                .distinct()
                .filter(target -> !keptTargets.contains(target)
                        && after.headNode().originals().containsKey(target))
                .toList();
        if (!released.isEmpty()) {
            Plan plan = nextPlan(seen, List.of(), List.of(), released, List.of());
            try {
                send(plan);
            } catch (UnavailableException failure) {
                // Slurm is already right. The managed values stay, so the next cycle tells the head node again.
                return;
            }
        }
        save(new ManagedValues(stored.generation(), kept));
    }

    private String send(Plan plan) {
        Cluster.Applied applied = cluster.apply(plan);
        latest = applied.after();
        return applied.errors();
    }

    /** One that changes no value. */
    private Plan nextPlan(List<HeadNodeAction> actions) {
        return nextPlan(stored.held(), List.of(), List.of(), List.of(), actions);
    }

    private Plan nextPlan(
            List<ManagedValue> held,
            List<SlurmSetting> remember,
            List<SlurmSetting> set,
            List<SlurmTarget> forget,
            List<HeadNodeAction> actions) {
        long generation = Math.max(stored.generation(), latest.headNode().generation()) + 1;
        save(new ManagedValues(generation, held));
        return new Plan(
                latest.config().cluster(),
                generation,
                wallClock.instant().plus(PLAN_LIFE),
                remember,
                set,
                forget,
                actions);
    }

    private void save(ManagedValues managed) {
        if (!managed.equals(stored)) {
            store.save(new ManagedValues(
                    managed.generation(),
                    Stream.concat(managed.held().stream(), outOfScope.stream()).toList()));
            stored = managed;
        }
    }
}
