package hpcbudget.core.reconcile;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.cluster.Cluster;
import hpcbudget.core.cluster.Plan;
import hpcbudget.core.cluster.Setting;
import hpcbudget.core.cluster.Snapshot;
import hpcbudget.core.cluster.Target;
import hpcbudget.core.store.Session;
import hpcbudget.core.store.Shelf;
import hpcbudget.core.value.Unavailable;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Writes the differences to Slurm. What it means to do is committed first, so a crash at any point loses no original. */
public final class Reconciler {
    /** Every target that we hold, and the generation of the last plan. */
    record Holdings(long generation, List<Holding> held) {}

    private static final Shelf<Holdings> HOLDINGS = new Shelf<>("holdings", Holdings.class);
    private static final Duration PLAN_LIFE = Duration.ofMinutes(5);

    private final Session session;
    private final Cluster cluster;
    private final InstantSource wallClock;
    private Holdings stored;

    /** A plan expires by the wall clock, whatever time the cycle is run for. */
    public Reconciler(Session session, Cluster cluster, InstantSource wallClock) {
        this.session = session;
        this.cluster = cluster;
        this.wallClock = wallClock;
        this.stored = HOLDINGS.read(session).orElse(new Holdings(0, List.of()));
    }

    /** Says what {@link #reconcile} would do. */
    public Reconciliation preview(List<Proposal> proposals, Snapshot snapshot) {
        Map<Target, Proposal> winners = Proposal.winners(proposals);
        return new Verification(winners, snapshot).unsent(new Difference(winners, stored.held(), snapshot).changes());
    }

    public Reconciliation reconcile(List<Proposal> proposals, Snapshot snapshot) {
        if (snapshot.headNode().paused()) {
            return preview(proposals, snapshot);
        }
        Map<Target, Proposal> winners = Proposal.winners(proposals);
        Difference difference = new Difference(winners, stored.held(), snapshot);
        List<Change> changes = difference.changes();
        Cluster.Applied applied = new Cluster.Applied(snapshot, "");
        if (!changes.isEmpty() || !difference.toRemember().isEmpty()) {
            List<Setting> settings = changes.stream()
                    .map(change -> new Setting(change.target(), change.to()))
                    .toList();
            Plan plan = nextPlan(snapshot, difference.holdings(), difference.toRemember(), settings, List.of());
            try {
                applied = cluster.apply(plan);
            } catch (Unavailable failure) {
                return new Verification(winners, snapshot).lost(changes, failure);
            }
        }
        settle(winners, difference.holdings(), applied.after());
        return new Verification(winners, applied.after()).sent(changes, applied.errors());
    }

    /** Notes what was read back, and lets go of the targets that have their originals again. */
    private void settle(Map<Target, Proposal> winners, List<Holding> holdings, Snapshot after) {
        List<Holding> seen = holdings.stream()
                .map(holding ->
                        after.valueOf(holding.target()).map(holding::seen).orElse(holding))
                .toList();
        List<Holding> kept = seen.stream()
                .filter(holding -> Difference.enforced(winners, holding.target())
                        || !holding.verified().equals(holding.original()))
                .toList();
        Set<Target> keptTargets = kept.stream().map(Holding::target).collect(toSet());
        List<Target> released = Stream.concat(stored.held().stream(), seen.stream())
                .map(Holding::target)
                .distinct()
                .filter(target -> !keptTargets.contains(target)
                        && after.headNode().originals().containsKey(target))
                .toList();
        if (!released.isEmpty()) {
            Plan plan = nextPlan(after, seen, List.of(), List.of(), released);
            try {
                cluster.apply(plan);
            } catch (Unavailable failure) {
                // Slurm is already right. The holdings stay, so the next cycle tells the head node again.
                return;
            }
        }
        save(new Holdings(stored.generation(), kept));
    }

    private Plan nextPlan(
            Snapshot snapshot, List<Holding> held, List<Setting> remember, List<Setting> set, List<Target> forget) {
        long generation = Math.max(stored.generation(), snapshot.headNode().generation()) + 1;
        save(new Holdings(generation, held));
        return new Plan(
                snapshot.config().cluster(), generation, wallClock.instant().plus(PLAN_LIFE), remember, set, forget);
    }

    private void save(Holdings holdings) {
        if (!holdings.equals(stored)) {
            session.commit(List.of(HOLDINGS.put(holdings)));
            stored = holdings;
        }
    }
}
