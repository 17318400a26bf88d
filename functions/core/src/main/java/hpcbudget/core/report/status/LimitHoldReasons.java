package hpcbudget.core.report.status;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.SlurmAccount;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.reconcile.LimitStatus;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Which of an enforced group's limits holds a job back, if one does, and the room that they leave. */
final class LimitHoldReasons {
    private static final Map<String, SlurmField> BY_REASON = Map.of(
            "AssocGrpCpuLimit", SlurmField.ACCOUNT_CPUS,
            "AssocGrpCPUMinutesLimit", SlurmField.ACCOUNT_CPU_MINUTES,
            "AssocGrpBillingMinutes", SlurmField.ACCOUNT_BILLING_MINUTES);

    private final ClusterSnapshot cluster;
    private final StatusWording wording;
    private final Map<String, GroupStatus> enforced;
    private final Map<String, List<QueuedJob>> running;

    LimitHoldReasons(ClusterSnapshot cluster, List<GroupStatus> groups, StatusWording wording) {
        this.wording = wording;
        this.cluster = cluster;
        this.enforced = groups.stream()
                .filter(status -> status.group().enforced())
                .collect(toMap(status -> status.group().account().name(), status -> status));
        this.running = cluster.queue().stream().filter(job -> !job.pending()).collect(groupingBy(QueuedJob::account));
    }

    /** Slurm gives one reason for the limits of a user, an account and its parents, so the lowest that the job would pass is meant. */
    Optional<HeldJobs.Waiting> of(QueuedJob job) {
        GroupStatus group = enforced.get(job.account());
        SlurmField field = BY_REASON.get(job.reason());
        if (group == null) {
            return Optional.empty();
        }
        if (field == null) {
            return wording.each(view -> view.explain(job).stream()).findFirst();
        }
        return atUsersCap(job, group)
                .filter(unused -> field == SlurmField.ACCOUNT_CPUS)
                .or(() -> atDepartment(job, field))
                .or(() -> atLimit(job, group, field));
    }

    Map<String, List<HeldJobs.Room>> rooms() {
        Map<String, List<HeldJobs.Room>> rooms = new TreeMap<>();
        enforced.forEach((name, group) ->
                cluster.account(name).ifPresent(account -> rooms.put(name, rooms(account, group))));
        return rooms;
    }

    private List<HeldJobs.Room> rooms(SlurmAccount account, GroupStatus group) {
        return group.limits().stream()
                .map(limit -> limit.proposal().target().field())
                .filter(SlurmField::isLimit)
                .map(field -> new HeldJobs.Room(field, left(account, field)))
                .toList();
    }

    private long left(SlurmAccount account, SlurmField limit) {
        return account.room(limit)
                - runningUnder(account.name())
                        .mapToLong(job -> job.weight(limit))
                        .sum();
    }

    private Stream<QueuedJob> runningUnder(String account) {
        return running.getOrDefault(account, List.of()).stream();
    }

    private Optional<HeldJobs.Waiting> atUsersCap(QueuedJob job, GroupStatus group) {
        long held = runningUnder(job.account())
                .filter(other -> other.user().equals(job.user()))
                .mapToLong(QueuedJob::cpus)
                .sum();
        return group.capOf(job.user())
                .filter(cap -> held + job.cpus() > cap.limit())
                .map(cap -> {
                    boolean tooWide = job.cpus() > cap.limit();
                    return HeldJobs.Waiting.of(job, tooWide, Explanation.ofUser(job.user(), cap, tooWide));
                });
    }

    private Optional<HeldJobs.Waiting> atDepartment(QueuedJob job, SlurmField field) {
        return cluster.account(job.account()).filter(own -> job.weight(field) <= left(own, field)).stream()
                .flatMap(own -> cluster.lineage(own.name()).stream().skip(1))
                .flatMap(name -> Stream.ofNullable(enforced.get(name)))
                .flatMap(parent -> atLimit(job, parent, field).stream())
                .findFirst();
    }

    private Optional<HeldJobs.Waiting> atLimit(QueuedJob job, GroupStatus group, SlurmField field) {
        return group.limit(field).map(LimitStatus::proposal).map(limit -> {
            boolean tooLarge = job.weight(field) > limit.value().limit();
            return HeldJobs.Waiting.of(
                    job,
                    tooLarge && !field.isMinutes() && limit.value().limit() > 0,
                    wording.explain(group, limit, tooLarge));
        });
    }
}
