package hpcbudget.core.policy.resize;

import static java.util.stream.Collectors.toCollection;

import hpcbudget.core.cluster.ClusterSize;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Fix;
import hpcbudget.core.cluster.Fleet;
import hpcbudget.core.cluster.HeadNodeAction;
import hpcbudget.core.cluster.Partition;
import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.Quota;
import hpcbudget.core.cluster.Remedy;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmSetting;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.group.Mode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What resizing wants after one look at the cluster.
 *
 * @param size nothing if the ceiling could not be worked out, so that the last proposals stand
 * @param stopped the jobs that can never fit after a quota error
 */
public record ResizeDecision(
        ResizeState state,
        Optional<ClusterSize> size,
        List<Proposal> proposals,
        List<HeadNodeAction> actions,
        List<Stopped> stopped,
        List<Problem> problems) {
    /** A job that is held or cancelled, and why, in a sentence. */
    public record Stopped(QueuedJob job, String why) {}

    /** The prices are for an hour, by instance type. */
    public static ResizeDecision decide(
            ResizeRules rules, ResizeState before, ClusterSnapshot cluster, Map<String, Money> hourly, Instant now) {
        ResizeState state = before.after(rules, cluster, now);
        List<Fleet.NodeState> machines = cluster.fleet().in(rules.partitions());
        List<HeadNodeAction> shrink = machines.stream()
                .filter(machine -> rules.mode() == Mode.ENFORCE
                        && machine.removable()
                        && !machine.lastBusy().plus(rules.idle()).isAfter(now))
                .<HeadNodeAction>map(
                        machine -> new HeadNodeAction.PowerDown(machine.node().name()))
                .toList();
        Ceiling ceiling;
        try {
            ceiling = Ceiling.of(rules, cluster.fleet(), hourly).lowered(rules, state.caps());
        } catch (UnavailableException refusal) {
            return new ResizeDecision(
                    state,
                    Optional.empty(),
                    List.of(),
                    shrink,
                    List.of(),
                    List.of(
                            Problem.failure(
                                    "resize/refused",
                                    "The ceiling is refused",
                                    refusal.reason()
                                            + " Any earlier ceiling stays in force, and until this is put right no job is held and no partition closed.")));
        }
        // Jobs that started while the QOS was not bound hold machines that Slurm does not count against it.
        long uncounted = Math.max(
                0,
                machines.stream().filter(Fleet.NodeState::busy).count()
                        - cluster.fleet().counted());
        long limit = Math.max(0, ceiling.machines() - uncounted);
        QuotaHolds holds = new QuotaHolds(rules, state, cluster, limit);

        return new ResizeDecision(
                state.holding(holds.held()),
                Optional.of(size(rules, state, ceiling, cluster, hourly)),
                proposals(rules, state, cluster, limit),
                Stream.concat(holds.actions().stream(), shrink.stream()).toList(),
                holds.stopped(),
                problems(rules, state, ceiling, cluster, holds.stopped()));
    }

    /** For a site that has stopped using resize: the jobs that it held are released. */
    public static ResizeDecision ended(ResizeState before, ClusterSnapshot cluster, Instant now) {
        List<QueuedJob> held = cluster.queue().stream()
                .filter(job -> before.held().contains(QuotaHolds.key(job))
                        && (QuotaHolds.isHeld(job) || QuotaHolds.isSetAside(job)))
                .toList();
        return new ResizeDecision(
                before.reset(now).holding(held.stream().map(QuotaHolds::key).collect(toCollection(TreeSet::new))),
                Optional.empty(),
                List.of(),
                held.stream()
                        .<HeadNodeAction>map(job -> new HeadNodeAction.OnWaitingJob(HeadNodeAction.Action.RELEASE, job))
                        .toList(),
                List.of(),
                List.of());
    }

    /** The limit is on nodes. One on CPUs would take the place of every account's own. */
    private static List<Proposal> proposals(ResizeRules rules, ResizeState state, ClusterSnapshot cluster, long limit) {
        List<SlurmSetting> settings = new ArrayList<>(List.of(
                new SlurmSetting(
                        new SlurmTarget(SlurmField.QOS, cluster.headNode().ceiling()), new SlurmValue("ceiling")),
                new SlurmSetting(
                        new SlurmTarget(SlurmField.QOS_NODES, cluster.headNode().ceiling()), SlurmValue.of(limit))));
        for (String partition : rules.partitions()) {
            settings.add(new SlurmSetting(
                    new SlurmTarget(SlurmField.PARTITION_QOS, partition),
                    new SlurmValue(cluster.headNode().ceiling())));
            if (state.closed()) {
                settings.add(new SlurmSetting(
                        new SlurmTarget(SlurmField.PARTITION_STATE, partition), new SlurmValue("DOWN")));
            }
        }
        return settings.stream()
                .filter(setting -> cluster.valueOf(setting.target()).isPresent())
                .map(setting ->
                        new Proposal(setting.target(), setting.value(), 0, LimitSource.RESIZE, null, rules.mode()))
                .toList();
    }

    private static ClusterSize size(
            ResizeRules rules, ResizeState state, Ceiling ceiling, ClusterSnapshot cluster, Map<String, Money> hourly) {
        List<Fleet.NodeState> running = cluster.fleet().in(rules.partitions()).stream()
                .filter(Fleet.NodeState::running)
                .toList();
        long cpus = cluster.queue().stream()
                .filter(job -> (!job.pending() || job.eligible()) && rules.covers(job))
                .mapToLong(QueuedJob::cpus)
                .sum();
        long busy = running.stream().filter(Fleet.NodeState::busy).count();
        Money cost =
                Money.sum(running.stream().flatMap(machine -> machine.node().instanceType().map(hourly::get).stream()));
        return new ClusterSize(
                ceiling.machines() * ceiling.workersEach(),
                Math.min(ceiling.machines(), Math.max(busy, ceiling.machinesFor(cpus))) * ceiling.workersEach(),
                ceiling.machines() + 1,
                running.size() + 1L,
                running.size() - busy,
                ceiling.dearest().map(known -> cost).orElse(null),
                ceiling.dearest().map(price -> price.times(ceiling.machines())).orElse(null),
                state.caps(),
                state.closed());
    }

    private static List<Problem> problems(
            ResizeRules rules, ResizeState state, Ceiling ceiling, ClusterSnapshot cluster, List<Stopped> stopped) {
        List<Problem> problems = new ArrayList<>();
        if (ceiling.machines() == 0 && state.caps().isEmpty()) {
            problems.add(
                    Problem.warning(
                            "resize/zero",
                            "The ceiling allows no machine",
                            "Each machine counts as the largest, with " + ceiling.workersEach()
                                    + " workers, and as the dearest. Raise the ceiling, or leave the largest machines' partition out of resize.partitions."));
        }
        for (Partition partition : cluster.partitions()) {
            if (rules.partitions().contains(partition.name())
                    && cluster.valueOf(new SlurmTarget(SlurmField.PARTITION_QOS, partition.name()))
                            .isEmpty()) {
                problems.add(Problem.warning(
                                "resize/taken/" + partition.name(),
                                "Partition " + partition.name() + " has no ceiling",
                                "It has the site's QOS " + partition.qos()
                                        + ", which is not taken over, and a partition can have only one. Remove that QOS from it, or it from resize.partitions.")
                        .failing(rules.mode() == Mode.ENFORCE));
            }
        }
        state.caps()
                .forEach((partition, cap) -> problems.add(Problem.warning(
                                "resize/quota/" + partition + "/" + cap,
                                "A quota has lowered the ceiling of " + partition,
                                "AWS refused machines for the account's "
                                        + Optional.ofNullable(state.quotas().get(partition))
                                                .map(Quota::description)
                                                .orElse("quota")
                                        + ", so it is held to the " + Text.count(cap, "machine")
                                        + " that it had. Raise the quota, then reset.")
                        .withFix("hpcbudget resize reset")));
        stopped.forEach(each -> problems.add(Problem.warning(
                "resize/job/" + QuotaHolds.identity(each.job()),
                "Job " + each.job().id() + " cannot fit",
                each.why())));
        if (state.closed()) {
            problems.add(Problem.warning(
                            "resize/closed",
                            "The termination policy has closed the cluster",
                            "No job starts in " + Text.list(rules.partitions()) + "; those that run may finish.")
                    .withFix("hpcbudget resize reset"));
        }
        return problems;
    }

    /** What {@code doctor} says: a binding made with scontrol is lost on reconfigure, and this one is not. */
    public static Problem lastingBinding(ResizeRules rules, ClusterSnapshot cluster) {
        Fix fix = Fix.of(Remedy.BIND_CEILING);
        if (!cluster.qos().containsKey(cluster.headNode().ceiling())) {
            fix = fix.command("sacctmgr -i add qos " + cluster.headNode().ceiling() + " description=hpcbudget");
        }
        for (String partition : rules.partitions()) {
            fix = fix.partition(partition, "QOS", cluster.headNode().ceiling());
        }
        return Problem.warning(
                        "resize/binding",
                        "Make sure that the ceiling outlasts a reconfigure",
                        "Unless each queue names the QOS, a reconfigure lifts the ceiling until the next cycle, and every waiting job starts.")
                .withFix(cluster.config().describe(fix));
    }
}
