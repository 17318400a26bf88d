package hpcbudget.core.policy.resize;

import static java.util.Comparator.comparing;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Fleet;
import hpcbudget.core.cluster.HeadNodeAction;
import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.Mode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Keeps waiting jobs within the size to which a quota error has lowered their partition. A job that someone else holds is never released. */
final class QuotaHolds {
    private final ResizeRules rules;
    private final ResizeState state;
    private final Fleet fleet;
    private final Map<String, Long> freeCpus = new HashMap<>();
    private final SortedSet<String> held = new TreeSet<>();
    private final List<HeadNodeAction> actions = new ArrayList<>();
    private final List<ResizeDecision.Stopped> stopped = new ArrayList<>();

    /** The limit is the number of machines that Slurm itself allows. */
    QuotaHolds(ResizeRules rules, ResizeState state, ClusterSnapshot cluster, long limit) {
        this.rules = rules;
        this.state = state;
        this.fleet = cluster.fleet();
        state.caps()
                .forEach((partition, cap) -> freeCpus.put(
                        partition,
                        cap * cpusEach(partition)
                                - fleet.in(List.of(partition)).stream()
                                        .mapToLong(Fleet.NodeState::busyCpus)
                                        .sum()));
        cluster.queue().stream()
                .filter(QueuedJob::pending)
                .sorted(comparing(QueuedJob::id))
                .forEach(job -> judge(job, limit));
    }

    /** A job that is set aside has another key, so that a hold which someone then puts on it is not taken for ours. */
    static String key(QueuedJob job) {
        return identity(job) + (isSetAside(job) ? "/aside" : "");
    }

    static String identity(QueuedJob job) {
        return job.id() + "/" + job.submit().getEpochSecond();
    }

    /** Slurm sets a job aside for good when a limit on nodes falls below it, even for a while. */
    static boolean isSetAside(QueuedJob job) {
        return job.reason().equals("BadConstraints");
    }

    static boolean isHeld(QueuedJob job) {
        return job.reason().startsWith("JobHeld");
    }

    SortedSet<String> held() {
        return held;
    }

    List<HeadNodeAction> actions() {
        return actions;
    }

    List<ResizeDecision.Stopped> stopped() {
        return stopped;
    }

    private void judge(QueuedJob job, long limit) {
        boolean ours = state.held().contains(key(job));
        if (!ours && (isHeld(job) || !rules.covers(job))) {
            return;
        }
        boolean acting = rules.mode() == Mode.ENFORCE;
        boolean capped = acting && state.caps().keySet().containsAll(job.partitions());
        if (capped && job.partitions().stream().allMatch(partition -> machines(job, partition) > cap(partition))) {
            stop(job);
        } else if (capped && rules.partitions().size() > 1 && (ours || competes(job)) && !takesRoom(job)) {
            hold(job);
        } else if (ours && isHeld(job)) {
            // It stays on our list until it is seen to be free, so a release that fails is tried again.
            held.add(key(job));
            actions.add(new HeadNodeAction.OnWaitingJob(HeadNodeAction.Action.RELEASE, job));
        } else if (isSetAside(job) && (acting || ours)) {
            held.add(key(job));
            if (!acting || job.partitions().stream().anyMatch(partition -> machines(job, partition) <= limit)) {
                actions.add(new HeadNodeAction.OnWaitingJob(HeadNodeAction.Action.RELEASE, job));
            }
        }
    }

    /** One that its own group's limits hold back would take room from others, and not use it. */
    private static boolean competes(QueuedJob job) {
        return job.eligible() && !job.reason().matches("(Assoc|Max|QOSMax).*");
    }

    private void stop(QueuedJob job) {
        String partition = job.partitions().get(0);
        boolean cancel = rules.cancel() && job.partitions().stream().allMatch(each -> cap(each) > 0);
        if (cancel) {
            actions.add(new HeadNodeAction.OnWaitingJob(HeadNodeAction.Action.CANCEL, job));
        } else {
            hold(job);
        }
        stopped.add(new ResizeDecision.Stopped(
                job,
                "Job " + job.id() + " of " + job.user() + " is " + (cancel ? "cancelled" : "held") + ": it needs "
                        + Text.count(machines(job, partition), "machine") + ", and an AWS quota has limited partition "
                        + partition + " to " + cap(partition) + "."));
    }

    private void hold(QueuedJob job) {
        held.add(identity(job));
        if (!isHeld(job)) {
            actions.add(new HeadNodeAction.OnWaitingJob(HeadNodeAction.Action.HOLD, job));
        }
    }

    private boolean takesRoom(QueuedJob job) {
        Optional<String> partition = job.partitions().stream()
                .filter(each -> freeCpus.getOrDefault(each, 0L) >= job.cpus())
                .findFirst();
        partition.ifPresent(each -> freeCpus.merge(each, -job.cpus(), Long::sum));
        return partition.isPresent();
    }

    private long cap(String partition) {
        return state.caps().getOrDefault(partition, Long.MAX_VALUE);
    }

    private long machines(QueuedJob job, String partition) {
        return Math.max(job.nodes(), ExactMath.ceilDiv(job.cpus(), cpusEach(partition)));
    }

    private int cpusEach(String partition) {
        return IntStream.concat(
                        fleet.in(List.of(partition)).stream()
                                .mapToInt(machine -> machine.node().cpus()),
                        Stream.ofNullable(fleet.queues().get(partition)).mapToInt(Fleet.Queue::meanCpus))
                .reduce(1, Math::max);
    }
}
