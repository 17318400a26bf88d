package hpcbudget.core.report.status;

import static java.util.Comparator.comparing;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmTarget;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * The jobs that our limits hold back, and the room that those limits leave.
 *
 * @param rooms by account
 */
public record HeldJobs(boolean known, List<Waiting> waiting, Map<String, List<Room>> rooms) {
    public static final HeldJobs UNKNOWN = new HeldJobs(false, List.of(), Map.of());

    /** Beyond this many, the newest waiting jobs go unexplained. */
    private static final int MAX_WAITING = 2000;

    /**
     * A job that one of our limits holds back.
     *
     * @param tooWide whether it needs more CPUs than the limit, so that it cannot start even alone
     */
    public record Waiting(
            long id, Instant submit, String account, String user, long cpus, boolean tooWide, Explanation why) {
        public static Waiting of(QueuedJob job, boolean tooWide, Explanation why) {
            return new Waiting(job.id(), job.submit(), job.account(), job.user(), job.cpus(), tooWide, why);
        }

        public String sentence() {
            return (tooWide ? "This job needs " + cpus + " CPUs, but " : "Waiting because ") + why.limit()
                    + "; it can start " + why.clears() + ".";
        }
    }

    /** How much of a limit running jobs leave. */
    public record Room(SlurmField field, long left) {}

    public static HeldJobs of(
            ClusterSnapshot cluster,
            List<GroupStatus> groups,
            StatusWording wording,
            Function<QueuedJob, Optional<Waiting>> byCeiling) {
        LimitHoldReasons limits = new LimitHoldReasons(cluster, groups, wording);
        List<Waiting> waiting = cluster.queue().stream()
                .filter(QueuedJob::pending)
                .sorted(comparing(QueuedJob::id))
                .flatMap(job -> byCeiling.apply(job).or(() -> limits.of(job)).stream())
                .limit(MAX_WAITING)
                .toList();
        return new HeldJobs(true, waiting, limits.rooms());
    }

    /** Those of several clusters together. The room is that on the first that is known. */
    public static HeldJobs of(List<HeldJobs> clusters) {
        Map<String, List<Room>> rooms = new TreeMap<>();
        clusters.forEach(each -> each.rooms.forEach(rooms::putIfAbsent));
        return new HeldJobs(
                clusters.stream().anyMatch(HeldJobs::known),
                clusters.stream().flatMap(each -> each.waiting.stream()).toList(),
                rooms);
    }

    /**
     * For a cluster that has only a share of each limit.
     *
     * @param unheld what is left of whole limits, which a cycle would move to a waiting job
     */
    public HeldJobs sharing(String cluster, Map<SlurmTarget, Long> unheld) {
        Map<String, List<Room>> whole = new TreeMap<>(rooms);
        whole.replaceAll((account, own) -> own.stream()
                .map(room -> new Room(
                        room.field(), unheld.getOrDefault(new SlurmTarget(room.field(), account), room.left())))
                .toList());
        return new HeldJobs(
                known,
                waiting.stream()
                        .map(job -> job.tooWide()
                                ? job
                                : new Waiting(
                                        job.id(),
                                        job.submit(),
                                        job.account(),
                                        job.user(),
                                        job.cpus(),
                                        false,
                                        job.why().sharedBy(cluster)))
                        .toList(),
                whole);
    }

    HeldJobs only(Set<String> accounts) {
        Map<String, List<Room>> own = new TreeMap<>(rooms);
        own.keySet().retainAll(accounts);
        return new HeldJobs(
                known,
                waiting.stream().filter(job -> accounts.contains(job.account())).toList(),
                own);
    }
}
