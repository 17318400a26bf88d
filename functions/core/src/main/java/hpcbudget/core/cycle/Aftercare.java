package hpcbudget.core.cycle;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.allocation.Balance;
import hpcbudget.core.allocation.BaseJobs;
import hpcbudget.core.allocation.StrandedJobs;
import hpcbudget.core.cluster.Errand;
import hpcbudget.core.cluster.Field;
import hpcbudget.core.cluster.Snapshot;
import hpcbudget.core.notice.Bulletin;
import hpcbudget.core.reconcile.Reconciler;
import hpcbudget.core.reconcile.Ruling;
import hpcbudget.core.status.GroupStatus;
import hpcbudget.core.status.Queues;
import hpcbudget.core.value.Account;
import hpcbudget.core.value.Problem;
import hpcbudget.core.value.Unavailable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** What is done on the head node once the limits are right: looking after waiting jobs, storage quotas, and what users see. */
final class Aftercare {
    private final Reconciler reconciler;
    private final List<GroupStatus> groups;
    private final Instant now;

    Aftercare(Reconciler reconciler, List<GroupStatus> groups, Instant now) {
        this.reconciler = reconciler;
        this.groups = groups;
        this.now = now;
    }

    /** Users are told nothing new unless the cycle has looked at their groups, and so has {@code queues}. */
    List<Problem> carryOut(List<Errand> forResizing, Optional<Queues> queues, OptionalInt cpusPerCore) {
        Snapshot cluster = reconciler.cluster();
        if (cluster.headNode().paused() || !reconciler.hasApplied()) {
            return reconciler.strays().stream().toList();
        }
        Set<String> withLevels = groups.stream()
                .filter(status -> status.group().enforced()
                        && status.ruling(Field.ACCOUNT_QOS)
                                .filter(ruling -> ruling.state() != Ruling.State.NOT_APPLIED)
                                .isPresent())
                .map(status -> status.group().account().name())
                .collect(toSet());
        List<Errand> errands = new ArrayList<>(StrandedJobs.in(cluster, withLevels));
        List<Problem> problems = new ArrayList<>(reconciler.strays().stream().toList());
        for (BaseJobs base : BaseJobs.of(cluster, withLevels)) {
            errands.addAll(base.preemptions());
            problems.addAll(base.overdue(now));
        }
        errands.addAll(quotas(cluster));
        errands.addAll(forResizing);
        queues.ifPresent(seen -> errands.addAll(JobComments.errands(cluster, seen)));
        queues.stream()
                .flatMap(seen -> cpusPerCore.stream().mapToObj(cpus -> Bulletin.of(groups, seen, now, cpus)))
                .filter(bulletin -> !bulletin.stamp().equals(cluster.headNode().published()))
                .forEach(errands::add);
        if (!errands.isEmpty()) {
            run(errands).ifPresent(problems::add);
        }
        return problems;
    }

    private Optional<Problem> run(List<Errand> errands) {
        String complaint;
        try {
            complaint = reconciler.run(errands);
        } catch (Unavailable failure) {
            complaint = failure.reason();
        }
        return complaint.isEmpty()
                ? Optional.empty()
                : Optional.of(Problem.failure(
                        "slurm/errands",
                        "Some work on the head node failed",
                        complaint + " The next cycle tries again."));
    }

    private List<Errand> quotas(Snapshot cluster) {
        List<Errand> errands = new ArrayList<>();
        cluster.headNode()
                .quotas()
                .ifPresent(known -> groups.forEach(status -> {
                    Balance balance = status.allocation();
                    Account account = status.group().account();
                    if (balance != null
                            && status.group().enforced()
                            && balance.storageGb() != known.getOrDefault(account.name(), 0L)) {
                        errands.add(new Errand.Quota(account, balance.storageGb()));
                    }
                }));
        return errands;
    }
}
