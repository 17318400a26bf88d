package hpcbudget.core.cluster.share;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.group.Mode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Divides whatever limits the policies propose among the clusters. Each policy proposes a whole limit on each cluster, in what that cluster counts,
 * and each cluster gets a fraction of it: first what its running jobs hold, then what its waiting jobs need, then a part of the rest.
 *
 * <p>Apply {@link #proposals}, which raise nothing. Then call {@link #raise} with what was read back, commit what it gives, and apply them again.
 */
public final class Division {
    /** Clusters that only observe a limit divide it among themselves, since nothing holds them to a share. */
    private record Key(LimitId id, Mode mode) {}

    private record Waiting(Entrant cluster, QueuedJob job) {
        /** A job that waits for something else would leave its room unused. */
        static final Comparator<Waiting> ORDER = Comparator.<Waiting, Boolean>comparing(
                        each -> !each.job.reason().startsWith("AssocGrp"))
                .thenComparing(each -> each.job.submit());
    }

    /** A cluster's proposals, sorted into those that are divided and those that are not. */
    private record Entrant(
            Claimant claimant,
            Optional<ClusterLoad> load,
            List<Proposal> undivided,
            Set<ClusterShare> shares,
            Map<String, Set<DividedLimit>> byAssociation) {}

    private final Map<LimitId, Map<String, RecordedShares.Share>> recorded;
    private final Map<Key, DividedLimit> limits = new LinkedHashMap<>();
    private final Map<String, Entrant> entrants = new LinkedHashMap<>();

    public Division(List<Claimant> clusters, RecordedShares before) {
        this.recorded =
                before.limits().stream().collect(toMap(RecordedShares.Limit::id, RecordedShares.Limit::byCluster));
        clusters.forEach(this::enter);
        limits.values().forEach(DividedLimit::open);
        entrants.values().stream()
                .filter(cluster -> !cluster.claimant().retired())
                .flatMap(cluster ->
                        cluster.load().stream().flatMap(ClusterLoad::waiting).map(job -> new Waiting(cluster, job)))
                .sorted(Waiting.ORDER)
                .forEach(Division::makeRoom);
        limits.values().forEach(DividedLimit::lower);
    }

    /** What a cluster is to hold at this point. */
    public List<Proposal> proposals(String cluster) {
        Entrant entrant = requireNonNull(entrants.get(cluster));
        return Stream.concat(
                        entrant.undivided().stream(), entrant.shares().stream().flatMap(ClusterShare::proposals))
                .toList();
    }

    /**
     * Raises what can be raised.
     *
     * @param readBack each cluster that is in view, as it was last seen
     * @param unconfirmed those of them that a plan may yet reach, which keep what is on record
     * @return what must be committed before the new proposals are applied
     */
    public RecordedShares raise(Map<String, ClusterSnapshot> readBack, Set<String> unconfirmed) {
        Map<String, ClusterLoad> load = new HashMap<>();
        readBack.forEach((name, snapshot) -> load.put(name, new ClusterLoad(snapshot)));
        List<RecordedShares.Limit> after = new ArrayList<>();
        limits.forEach((key, limit) -> {
            limit.raise(load, unconfirmed);
            if (key.mode() == Mode.ENFORCE) {
                after.add(new RecordedShares.Limit(key.id(), limit.toRecord()));
            }
        });
        return new RecordedShares(after);
    }

    /** In place of {@link #raise}, as if every share had been lowered. */
    public void grantInFull() {
        entrants.values().forEach(cluster -> cluster.shares().forEach(share -> share.grant(share.target())));
    }

    /** A cluster's share of an amount that stands for a whole limit. Nothing if it has none, or no cluster's could be worked out. */
    public OptionalLong portion(LimitId id, String cluster, long amount) {
        return Stream.of(Mode.ENFORCE, Mode.OBSERVE)
                .map(mode -> limits.get(new Key(id, mode)))
                .filter(Objects::nonNull)
                .findFirst()
                .map(limit -> limit.portion(cluster, amount))
                .orElse(OptionalLong.empty());
    }

    /** What a new job could be given of each of a cluster's limits, from its own share or from others'. */
    public Map<SlurmTarget, Long> unheld(String cluster) {
        Map<SlurmTarget, Long> unheld = new HashMap<>();
        requireNonNull(entrants.get(cluster)).byAssociation().values().stream()
                .flatMap(Set::stream)
                .forEach(limit -> limit.share(cluster)
                        .byTarget(limit.unheld())
                        .forEach((target, left) -> unheld.merge(target, left, Math::min)));
        return unheld;
    }

    /** The cap of which a standing proposal is a share. Any other proposal is given back as it is. */
    public Proposal wholeOf(String cluster, Proposal standing) {
        return LimitId.of(standing)
                .filter(id -> !standing.target().field().isMinutes())
                .map(recorded::get)
                .map(shares -> shares.get(cluster))
                .map(share -> standing.withValue(SlurmValue.of(share.whole())))
                .orElse(standing);
    }

    private void enter(Claimant cluster) {
        // Where root has restored the earlier limits, no share would be kept to.
        Optional<ClusterSnapshot> inView =
                cluster.snapshot().filter(snapshot -> !snapshot.headNode().paused());
        Entrant entrant = new Entrant(
                cluster,
                inView.map(ClusterLoad::new),
                new ArrayList<>(cluster.standing()),
                new LinkedHashSet<>(),
                new HashMap<>());
        entrants.put(cluster.name(), entrant);
        if (inView.isPresent() || (cluster.snapshot().isEmpty() && !cluster.retired())) {
            cluster.standing()
                    .forEach(proposal -> limitOf(proposal).ifPresent(limit -> limit.keep(cluster.name(), proposal)));
        }
        for (Proposal proposal : cluster.whole()) {
            boolean exists = inView.flatMap(snapshot -> snapshot.valueOf(proposal.target()))
                    .isPresent();
            Optional<DividedLimit> limit = exists ? limitOf(proposal) : Optional.empty();
            if (limit.isEmpty()) {
                entrant.undivided().add(proposal);
                continue;
            }
            entrant.shares().add(limit.get().add(cluster, entrant.load().orElseThrow(), proposal));
            entrant.byAssociation()
                    .computeIfAbsent(proposal.target().object(), unused -> new LinkedHashSet<>())
                    .add(limit.get());
        }
    }

    private Optional<DividedLimit> limitOf(Proposal proposal) {
        boolean enforced = proposal.mode() == Mode.ENFORCE;
        return LimitId.of(proposal)
                .map(id -> limits.computeIfAbsent(
                        new Key(id, proposal.mode()),
                        unused ->
                                new DividedLimit(enforced, enforced ? recorded.getOrDefault(id, Map.of()) : Map.of())));
    }

    /** In all of its limits or in none, or two jobs could each get what the other lacks. */
    private static void makeRoom(Waiting waiting) {
        Entrant cluster = waiting.cluster();
        String name = cluster.claimant().name();
        List<DividedLimit> its = cluster.load()
                .orElseThrow()
                .associations(waiting.job())
                .flatMap(association -> cluster.byAssociation().getOrDefault(association, Set.of()).stream())
                .toList();
        if (its.stream().allMatch(limit -> limit.hasRoom(name, waiting.job()))) {
            its.forEach(limit -> limit.makeRoom(name, waiting.job()));
        }
    }
}
