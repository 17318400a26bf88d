package hpcbudget.core.policy.resize;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.toSet;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Fleet;
import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.Quota;
import hpcbudget.core.group.Mode;
import hpcbudget.core.metering.rate.NodePool;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What resizing remembers.
 *
 * @param since when the cluster was last opened; earlier quota errors are forgotten
 * @param seenThrough the last quota error that has been acted on
 * @param caps the machines to which quota errors have lowered partitions
 * @param quotas the quota that last lowered each of those partitions, where that is on record
 * @param held the jobs that we hold, or that our ceiling has set aside, by {@link QuotaHolds#key}
 */
public record ResizeState(
        Instant since,
        Instant seenThrough,
        Instant lastBusy,
        boolean closed,
        SortedMap<String, Long> caps,
        SortedMap<String, Quota> quotas,
        SortedSet<String> held) {

    public static ResizeState fresh(Instant now) {
        return new ResizeState(now, now, now, false, new TreeMap<>(), new TreeMap<>(), new TreeSet<>());
    }

    /** Open again, with no restriction. The jobs that are held are released by the next cycle. */
    public ResizeState reset(Instant now) {
        return new ResizeState(now, now, now, false, new TreeMap<>(), new TreeMap<>(), held);
    }

    /** Whether a job is held because of a quota. */
    public boolean holds(QueuedJob job) {
        return held.contains(QuotaHolds.identity(job));
    }

    ResizeState holding(SortedSet<String> jobs) {
        return new ResizeState(since, seenThrough, lastBusy, closed, caps, quotas, jobs);
    }

    /** ParallelCluster stops a fleet by making its partitions inactive; that lifts everything for when it starts again. Nor does anything build up while observing. */
    ResizeState after(ResizeRules rules, ClusterSnapshot cluster, Instant now) {
        Fleet fleet = cluster.fleet();
        if (rules.mode() == Mode.OBSERVE
                || rules.partitions().stream()
                        .map(fleet.queues()::get)
                        .allMatch(queue -> queue != null && queue.state().equals("INACTIVE"))) {
            return reset(now);
        }

        List<Fleet.QuotaError> errors = fleet.quotaErrors().stream()
                .filter(error -> error.at().isAfter(seenThrough))
                .toList();
        Instant busy = lastBusy(rules, cluster, now);
        boolean terminates =
                rules.closeAfter().isPresent() || rules.closeWhenIdleFor().isPresent();
        boolean due = hasPassed(rules.closeAfter(), since, now) || hasPassed(rules.closeWhenIdleFor(), busy, now);
        return new ResizeState(
                terminates ? since : now,
                errors.stream().map(Fleet.QuotaError::at).max(naturalOrder()).orElse(seenThrough),
                busy,
                terminates && (closed || due),
                capsAfter(errors, rules, fleet),
                quotasAfter(errors, rules, fleet),
                held);
    }

    /** A partition that was refused a machine is held to the others that it has running. */
    private SortedMap<String, Long> capsAfter(List<Fleet.QuotaError> errors, ResizeRules rules, Fleet fleet) {
        SortedMap<String, Long> lowered = new TreeMap<>(caps);
        lowered.keySet().retainAll(rules.partitions());
        for (String partition : rules.partitions()) {
            List<Fleet.NodeState> machines = fleet.in(List.of(partition));
            Set<String> refused =
                    in(partition, errors, fleet).map(Fleet.QuotaError::node).collect(toSet());
            if (!refused.isEmpty()) {
                lowered.merge(
                        partition,
                        machines.stream()
                                .filter(machine -> machine.running()
                                        && !refused.contains(machine.node().name()))
                                .count(),
                        Math::min);
            }
        }
        return lowered;
    }

    private SortedMap<String, Quota> quotasAfter(List<Fleet.QuotaError> errors, ResizeRules rules, Fleet fleet) {
        SortedMap<String, Quota> latest = new TreeMap<>(quotas);
        latest.keySet().retainAll(rules.partitions());
        rules.partitions()
                .forEach(partition -> in(partition, errors, fleet)
                        .max(comparing(Fleet.QuotaError::at))
                        .ifPresent(error -> latest.put(partition, error.quota())));
        return latest;
    }

    private static Stream<Fleet.QuotaError> in(String partition, List<Fleet.QuotaError> errors, Fleet fleet) {
        Set<String> names = fleet.in(List.of(partition)).stream()
                .map(machine -> machine.node().name())
                .collect(toSet());
        return errors.stream()
                .filter(error -> names.contains(error.node())
                        || NodePool.of(error.node(), "", "").queue().equals(partition));
    }

    private Instant lastBusy(ResizeRules rules, ClusterSnapshot cluster, Instant now) {
        boolean working = cluster.queue().stream()
                .anyMatch(job ->
                        (!job.pending() || job.eligible() || job.reason().equals("BeginTime")) && rules.covers(job));
        return Stream.concat(
                        Stream.of(working ? now : lastBusy),
                        cluster.fleet().in(rules.partitions()).stream()
                                .map(Fleet.NodeState::lastBusy)
                                .filter(now::isAfter))
                .max(naturalOrder())
                .orElseThrow();
    }

    private static boolean hasPassed(Optional<Duration> time, Instant from, Instant now) {
        return time.filter(length -> !from.plus(length).isAfter(now)).isPresent();
    }
}
