package hpcbudget.core.status;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.allocation.Level;
import hpcbudget.core.cluster.Field;
import hpcbudget.core.cluster.Qos;
import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.Snapshot;
import hpcbudget.core.reconcile.Ruling;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The jobs that our limits hold back, and the room that those limits leave.
 *
 * @param rooms by account
 */
public record Queues(boolean known, List<Waiting> waiting, Map<String, List<Room>> rooms) {
    public static final Queues UNKNOWN = new Queues(false, List.of(), Map.of());

    /** Beyond this many, the newest waiting jobs go unexplained. */
    private static final int MAX_WAITING = 2000;

    /**
     * A job that one of our limits holds back.
     *
     * @param tooWide whether it needs more CPUs than the limit, so that it cannot start even alone
     */
    public record Waiting(
            long id, Instant submit, String account, String user, long cpus, boolean tooWide, Explanation why) {
        public String sentence() {
            return (tooWide ? "This job needs " + cpus + " CPUs, but " : "Waiting because ") + why.limit()
                    + "; it can start " + why.clears() + ".";
        }
    }

    /** How much of a limit running jobs leave. */
    public record Room(Field field, long left) {}

    public static Queues of(Snapshot cluster, List<GroupStatus> groups) {
        Map<String, GroupStatus> enforced = groups.stream()
                .filter(status -> status.group().enforced())
                .collect(toMap(status -> status.group().account().name(), status -> status));
        Map<String, List<QueuedJob>> running =
                cluster.queue().stream().filter(job -> !job.pending()).collect(groupingBy(QueuedJob::account));
        Map<String, List<Room>> rooms = new TreeMap<>();
        enforced.forEach((name, status) -> cluster.account(name)
                .ifPresent(account -> rooms.put(
                        name,
                        status.rulings().stream()
                                .map(ruling -> ruling.proposal().target().field())
                                .filter(Field::isLimit)
                                .map(field -> new Room(
                                        field,
                                        account.room(field)
                                                - running.getOrDefault(name, List.of()).stream()
                                                        .mapToLong(job -> job.weight(field))
                                                        .sum()))
                                .toList())));
        return new Queues(
                true,
                cluster.queue().stream()
                        .filter(QueuedJob::pending)
                        .sorted(comparing(QueuedJob::id))
                        .flatMap(job -> explain(job, enforced.get(job.account()), cluster).stream())
                        .limit(MAX_WAITING)
                        .toList(),
                rooms);
    }

    private static Optional<Waiting> explain(QueuedJob job, @Nullable GroupStatus status, Snapshot cluster) {
        if (job.reason().equals("QOSGrpNodeLimit")
                && cluster.partitions().stream()
                        .anyMatch(each -> job.partitions().contains(each.name())
                                && each.qos().equals(Qos.CEILING))) {
            return Optional.of(waiting(
                    job,
                    false,
                    new Explanation(
                            "the cluster is at its ceiling",
                            "as running jobs end",
                            "an administrator, by raising the ceiling or with hpcbudget resize reset")));
        }
        if (status == null) {
            return Optional.empty();
        }
        if (job.reason().equals("MaxCpuPerAccount")) {
            return Level.named(job.qos())
                    .map(level -> waiting(
                            job,
                            job.cpus() > level.cap(),
                            new Explanation(
                                    "level " + level.name() + " allows " + level.cap() + " CPUs at once",
                                    job.cpus() > level.cap()
                                            ? "at a wider level"
                                            : "as the group's jobs at that level end",
                                    "its user, with another --qos")));
        }
        return Optional.ofNullable(Map.of(
                                "AssocGrpCpuLimit",
                                Field.ACCOUNT_CPUS,
                                "AssocGrpCPUMinutesLimit",
                                Field.ACCOUNT_CPU_MINUTES,
                                "AssocGrpBillingMinutes",
                                Field.ACCOUNT_BILLING_MINUTES)
                        .get(job.reason()))
                .flatMap(status::ruling)
                .map(Ruling::proposal)
                .map(limit -> {
                    boolean tooLarge =
                            job.weight(limit.target().field()) > limit.value().limit();
                    return waiting(
                            job,
                            tooLarge
                                    && !limit.target().field().isMinutes()
                                    && limit.value().limit() > 0,
                            Explanation.of(status, limit, tooLarge));
                });
    }

    private static Waiting waiting(QueuedJob job, boolean tooWide, Explanation why) {
        return new Waiting(job.id(), job.submit(), job.account(), job.user(), job.cpus(), tooWide, why);
    }
}
