package hpcbudget.core.status;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.allocation.Level;
import hpcbudget.core.cluster.Field;
import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.SlurmAccount;
import hpcbudget.core.cluster.Snapshot;
import hpcbudget.core.reconcile.Ruling;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Which of an enforced group's limits holds a job back, if one does, and the room that they leave. */
final class LimitWaits {
    private static final Map<String, Field> BY_REASON = Map.of(
            "AssocGrpCpuLimit", Field.ACCOUNT_CPUS,
            "AssocGrpCPUMinutesLimit", Field.ACCOUNT_CPU_MINUTES,
            "AssocGrpBillingMinutes", Field.ACCOUNT_BILLING_MINUTES);

    private final Snapshot cluster;
    private final Map<String, GroupStatus> enforced;
    private final Map<String, List<QueuedJob>> running;

    LimitWaits(Snapshot cluster, List<GroupStatus> groups) {
        this.cluster = cluster;
        this.enforced = groups.stream()
                .filter(status -> status.group().enforced())
                .collect(toMap(status -> status.group().account().name(), status -> status));
        this.running = cluster.queue().stream().filter(job -> !job.pending()).collect(groupingBy(QueuedJob::account));
    }

    /** Slurm gives one reason for the limits of a user, an account and its parents, so the lowest that the job would pass is meant. */
    Optional<Queues.Waiting> of(QueuedJob job) {
        GroupStatus group = enforced.get(job.account());
        Field field = BY_REASON.get(job.reason());
        if (group == null) {
            return Optional.empty();
        }
        if (field == null) {
            return atLevel(job);
        }
        return atUsersCap(job, group)
                .filter(unused -> field == Field.ACCOUNT_CPUS)
                .or(() -> atDepartment(job, field))
                .or(() -> atLimit(job, group, field));
    }

    Map<String, List<Queues.Room>> rooms() {
        Map<String, List<Queues.Room>> rooms = new TreeMap<>();
        enforced.forEach((name, group) ->
                cluster.account(name).ifPresent(account -> rooms.put(name, rooms(account, group))));
        return rooms;
    }

    private List<Queues.Room> rooms(SlurmAccount account, GroupStatus group) {
        return group.rulings().stream()
                .map(ruling -> ruling.proposal().target().field())
                .filter(Field::isLimit)
                .map(field -> new Queues.Room(field, left(account, field)))
                .toList();
    }

    private long left(SlurmAccount account, Field limit) {
        return account.room(limit)
                - runningUnder(account.name())
                        .mapToLong(job -> job.weight(limit))
                        .sum();
    }

    private Stream<QueuedJob> runningUnder(String account) {
        return running.getOrDefault(account, List.of()).stream();
    }

    private static Optional<Queues.Waiting> atLevel(QueuedJob job) {
        return Level.named(job.qos())
                .filter(level -> job.reason().equals("MaxCpuPerAccount"))
                .map(level -> {
                    boolean tooWide = job.cpus() > level.cap();
                    return Queues.Waiting.of(
                            job,
                            tooWide,
                            new Explanation(
                                    "level " + level.name() + " allows " + level.cap() + " CPUs at once",
                                    tooWide ? "at a wider level" : "as the group's jobs at that level end",
                                    "its user, with another --qos"));
                });
    }

    private Optional<Queues.Waiting> atUsersCap(QueuedJob job, GroupStatus group) {
        long held = runningUnder(job.account())
                .filter(other -> other.user().equals(job.user()))
                .mapToLong(QueuedJob::cpus)
                .sum();
        return group.capOf(job.user())
                .filter(cap -> held + job.cpus() > cap.limit())
                .map(cap -> {
                    boolean tooWide = job.cpus() > cap.limit();
                    return Queues.Waiting.of(job, tooWide, Explanation.ofUser(job.user(), cap, tooWide));
                });
    }

    private Optional<Queues.Waiting> atDepartment(QueuedJob job, Field field) {
        return cluster.account(job.account()).filter(own -> job.weight(field) <= left(own, field)).stream()
                .flatMap(own -> cluster.lineage(own.name()).stream().skip(1))
                .flatMap(name -> Stream.ofNullable(enforced.get(name)))
                .flatMap(parent -> atLimit(job, parent, field).stream())
                .findFirst();
    }

    private static Optional<Queues.Waiting> atLimit(QueuedJob job, GroupStatus group, Field field) {
        return group.ruling(field).map(Ruling::proposal).map(limit -> {
            boolean tooLarge = job.weight(field) > limit.value().limit();
            return Queues.Waiting.of(
                    job,
                    tooLarge && !field.isMinutes() && limit.value().limit() > 0,
                    Explanation.of(group, limit, tooLarge));
        });
    }
}
