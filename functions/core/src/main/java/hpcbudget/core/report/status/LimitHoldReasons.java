package hpcbudget.core.report.status;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Node;
import hpcbudget.core.cluster.Partition;
import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.metering.rate.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Which limits hold back the waiting jobs of enforced groups. Slurm gives only one reason, does not say whose limit it is, and may be late in changing it. */
final class LimitHoldReasons {
    private static final Pattern LIMIT = Pattern.compile("(Assoc|QOS|Max).*");

    /** Those that {@link Rooms} accounts for. */
    private static final Pattern WORKED_OUT = Pattern.compile(
            "AssocGrp(CpuLimit|CPUMinutesLimit|NodeLimit|NodeMinutes|Billing|BillingMinutes|GRES|GRESMinutes)|MaxCpuPerAccount");

    private final ClusterSnapshot cluster;

    private final Holds holds;
    private final Rooms rooms;
    private final Map<String, Partition> partitions;
    private final Map<String, Optional<Node>> smallestNodes = new HashMap<>();

    LimitHoldReasons(ClusterSnapshot cluster, List<GroupStatus> groups, StatusWording wording, Rooms rooms) {
        this.cluster = cluster;

        this.holds = new Holds(groups, wording);
        this.rooms = rooms;
        this.partitions = cluster.partitions().stream()
                .collect(toMap(Partition::name, partition -> partition, (one, other) -> one));
    }

    Optional<HeldJobs.Waiting> of(QueuedJob job) {
        List<GroupStatus> groups = cluster.lineage(job.account()).stream()
                .flatMap(account -> holds.enforced(account).stream())
                .toList();
        if (groups.isEmpty() || !job.eligible()) {
            return Optional.empty();
        }
        boolean atLimit = LIMIT.matcher(job.reason()).matches();
        // Where jobs can pass a group's limits, only Slurm knows whether this one does.
        boolean binds = atLimit || groups.stream().noneMatch(group -> group.state() == LimitStatus.State.NOT_ENFORCED);
        List<Holds.Hold> found = binds ? holds(job, demand(job, atLimit)) : List.of();
        Stream<HeldJobs.Waiting> others = atLimit && !workedOut(job, found)
                ? Stream.of(HeldJobs.Waiting.of(job, false, Explanation.ofSlurmsReason(job.reason())))
                : Stream.empty();
        return Stream.concat(
                        found.stream()
                                .map(hold -> HeldJobs.Waiting.of(
                                        job,
                                        hold.tooWide(),
                                        behindEndlessJob(job, hold).orElse(hold.why()))),
                        others)
                .reduce(HeldJobs.Waiting::and);
    }

    private static boolean workedOut(QueuedJob job, List<Holds.Hold> found) {
        return WORKED_OUT.matcher(job.reason()).matches()
                || (job.reason().startsWith("AssocMaxWall")
                        && found.stream()
                                .anyMatch(hold -> hold.room().resource().equals(Room.WALL)));
    }

    /** A job that names several QOS is held only if it is held in each. */
    private List<Holds.Hold> holds(QueuedJob job, JobDemand demand) {
        List<List<Holds.Hold>> byQos = job.allQos().stream()
                .map(qos -> holds.of(demand.in(qos), job.account(), rooms.binding(job.account())))
                .toList();
        return byQos.stream().min(comparing(List::size)).orElse(List.of());
    }

    private Optional<Explanation> behindEndlessJob(QueuedJob job, Holds.Hold hold) {
        Room room = hold.room();
        return rooms.endless(room.holder())
                .filter(endless -> room.minutes()
                        && room.scope() == Room.Scope.ACCOUNT
                        && room.left() >= 0
                        && job.minutesLeft().isPresent())
                .map(endless -> Explanation.ofEndlessJob(endless.name(), room.holder()));
    }

    /** A waiting job shows what it asked for. Slurm judges it by what it would get, which may be whole nodes or whole cores. */
    private JobDemand demand(QueuedJob job, boolean atLimit) {
        JobDemand asked = JobDemand.of(job);
        Partition partition =
                job.partitions().size() == 1 ? partitions.get(job.partitions().get(0)) : null;
        Node node = partition == null
                ? null
                : smallestNodes
                        .computeIfAbsent(
                                partition.name(),
                                name -> cluster.nodesOf(partition).stream().min(comparing(Node::cpus)))
                        .orElse(null);
        if (partition == null || node == null) {
            return asked;
        }
        boolean whole = job.exclusive() || partition.exclusive();
        long threads = atLimit ? Math.max(1, node.cpus() / Math.max(1, node.declaredCores())) : 1;
        long cpus = whole
                ? Math.max(job.cpus(), node.cpus() * job.nodes())
                : ExactMath.ceilDiv(job.cpus(), threads) * threads;
        return asked.with(new Resources(
                        cpus,
                        0,
                        whole ? Math.max(job.gpus(), node.gpus() * job.nodes()) : job.gpus(),
                        job.nodes(),
                        job.billing()))
                .billedBy(partition.weights());
    }
}
