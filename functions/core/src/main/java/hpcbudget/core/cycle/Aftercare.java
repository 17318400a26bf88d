package hpcbudget.core.cycle;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.allocation.Balance;
import hpcbudget.core.allocation.BaseJobs;
import hpcbudget.core.allocation.StrandedJobs;
import hpcbudget.core.cluster.Errand;
import hpcbudget.core.cluster.Field;
import hpcbudget.core.cluster.Snapshot;
import hpcbudget.core.notice.Bulletin;
import hpcbudget.core.reconcile.Ruling;
import hpcbudget.core.status.GroupStatus;
import hpcbudget.core.status.Queues;
import hpcbudget.core.value.Account;
import hpcbudget.core.value.Problem;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/** Works out what is left to do on the head node once the limits are right: waiting jobs, storage quotas, and what users see. */
final class Aftercare {
    private final Snapshot cluster;
    private final Instant now;
    private final List<Errand> errands;
    private final List<Problem> problems = new ArrayList<>();

    Aftercare(Snapshot cluster, Instant now, List<Errand> first) {
        this.cluster = cluster;
        this.now = now;
        this.errands = new ArrayList<>(first);
    }

    void forJobs(List<GroupStatus> groups) {
        Set<String> withLevels = groups.stream()
                .filter(status -> status.group().enforced()
                        && status.ruling(Field.ACCOUNT_QOS)
                                .filter(ruling -> ruling.state() != Ruling.State.NOT_APPLIED)
                                .isPresent())
                .map(status -> status.group().account().name())
                .collect(toSet());
        errands.addAll(StrandedJobs.in(cluster, withLevels));
        for (BaseJobs base : BaseJobs.of(cluster, withLevels)) {
            errands.addAll(base.preemptions());
            problems.addAll(base.overdue(now));
        }
    }

    /** Users are told something new only by a cycle that has looked at their groups. */
    void forGroups(List<GroupStatus> groups, Queues queues, OptionalInt cpusPerCore) {
        forJobs(groups);
        cluster.headNode().quotas().ifPresent(known -> groups.forEach(status -> quota(status, known)));
        errands.addAll(JobComments.errands(cluster, queues));
        cpusPerCore.stream()
                .mapToObj(cpus -> Bulletin.of(groups, queues, now, cpus))
                .filter(bulletin -> !bulletin.stamp().equals(cluster.headNode().published()))
                .forEach(errands::add);
    }

    List<Errand> errands() {
        return errands;
    }

    List<Problem> problems() {
        return problems;
    }

    private void quota(GroupStatus status, Map<String, Long> known) {
        Balance balance = status.allocation();
        Account account = status.group().account();
        if (balance != null
                && status.group().enforced()
                && balance.storageGb() != known.getOrDefault(account.name(), 0L)) {
            errands.add(new Errand.Quota(account, balance.storageGb()));
        }
    }
}
