package hpcbudget.core.status;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.allocation.Level;
import hpcbudget.core.cluster.Field;
import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.Snapshot;
import hpcbudget.core.cluster.Target;
import hpcbudget.core.reconcile.Ruling;
import hpcbudget.core.resize.Resizing;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The jobs that our limits hold back, and the room that those limits leave.
 *
 * @param rooms by account
 */
public record Queues(boolean known, List<Waiting> waiting, Map<String, List<Room>> rooms) {
    public static final Queues UNKNOWN = new Queues(false, List.of(), Map.of());

    /** Beyond this many, the newest waiting jobs go unexplained. */
    private static final int MAX_WAITING = 2000;

    private static final Map<String, Field> BY_REASON = Map.of(
            "AssocGrpCpuLimit",
            Field.ACCOUNT_CPUS,
            "AssocGrpCPUMinutesLimit",
            Field.ACCOUNT_CPU_MINUTES,
            "AssocGrpBillingMinutes",
            Field.ACCOUNT_BILLING_MINUTES);

    /**
     * A job that one of our limits holds back.
     *
     * @param tooWide whether it needs more CPUs than the limit, so that it cannot start even alone
     */
    public record Waiting(
            long id, Instant submit, String account, String user, long cpus, boolean tooWide, Explanation why) {
        static Waiting of(QueuedJob job, boolean tooWide, Explanation why) {
            return new Waiting(job.id(), job.submit(), job.account(), job.user(), job.cpus(), tooWide, why);
        }

        public String sentence() {
            return (tooWide ? "This job needs " + cpus + " CPUs, but " : "Waiting because ") + why.limit()
                    + "; it can start " + why.clears() + ".";
        }
    }

    /** How much of a limit running jobs leave. */
    public record Room(Field field, long left) {}

    public static Queues of(Snapshot cluster, List<GroupStatus> groups, Optional<Resizing> resizing) {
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
                        .flatMap(job -> resizing
                                .flatMap(rules -> CeilingWaits.of(job, cluster, rules))
                                .or(() -> explain(job, enforced, running, cluster))
                                .stream())
                        .limit(MAX_WAITING)
                        .toList(),
                rooms);
    }

    private static Optional<Waiting> explain(
            QueuedJob job, Map<String, GroupStatus> enforced, Map<String, List<QueuedJob>> running, Snapshot cluster) {
        GroupStatus status = enforced.get(job.account());

        Optional<Waiting> atLevel = Level.named(job.qos())
                .filter(level -> job.reason().equals("MaxCpuPerAccount"))
                .map(level -> Waiting.of(
                        job,
                        job.cpus() > level.cap(),
                        new Explanation(
                                "level " + level.name() + " allows " + level.cap() + " CPUs at once",
                                job.cpus() > level.cap() ? "at a wider level" : "as the group's jobs at that level end",
                                "its user, with another --qos")));
        Field field = BY_REASON.get(job.reason());
        if (status == null || field == null) {
            return atLevel.filter(unused -> status != null);
        }
        // Slurm gives one reason for the limits of a user, an account and its parents, so the lowest that the job would
        // pass is meant.
        long ofUser = running.getOrDefault(job.account(), List.of()).stream()
                .filter(other -> other.user().equals(job.user()))
                .mapToLong(QueuedJob::cpus)
                .sum();
        Optional<Waiting> capped = status.rulings().stream()
                .map(Ruling::proposal)
                .filter(cap -> !field.isMinutes()
                        && cap.target().equals(Target.ofUser(job.account(), job.user()))
                        && ofUser + job.cpus() > cap.value().limit())
                .findFirst()
                .map(cap -> Waiting.of(
                        job,
                        job.cpus() > cap.value().limit(),
                        new Explanation(
                                job.user() + "'s own cap allows " + cap.value() + " CPUs at once",
                                job.cpus() > cap.value().limit() ? "when the cap is raised" : "as that user's jobs end",
                                "an administrator, by changing userLimits")));
        long ofAccount = running.getOrDefault(job.account(), List.of()).stream()
                        .mapToLong(other -> other.weight(field))
                        .sum()
                + job.weight(field);
        boolean ownFits = cluster.account(job.account())
                .filter(account -> ofAccount <= account.room(field))
                .isPresent();
        Stream<GroupStatus> above =
                cluster.lineage(job.account()).stream().skip(1).flatMap(name -> Stream.ofNullable(enforced.get(name)));
        return capped.or(() -> Stream.concat(ownFits ? above : Stream.empty(), Stream.of(status))
                .flatMap(group -> group
                        .ruling(field)
                        .map(Ruling::proposal)
                        .map(limit -> {
                            boolean tooLarge = job.weight(field) > limit.value().limit();
                            return Waiting.of(
                                    job,
                                    tooLarge
                                            && !field.isMinutes()
                                            && limit.value().limit() > 0,
                                    Explanation.of(group, limit, tooLarge));
                        })
                        .stream())
                .findFirst());
    }
}
