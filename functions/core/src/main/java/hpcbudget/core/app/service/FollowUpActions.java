package hpcbudget.core.app.service;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.HeadNodeAction;
import hpcbudget.core.cluster.LoginNodeRules;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Problem;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.policy.allocation.AllocationStatus;
import hpcbudget.core.policy.allocation.BurstPreemption;
import hpcbudget.core.policy.allocation.QosReassignment;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.HeldJobs;
import hpcbudget.core.report.status.JobComments;
import hpcbudget.core.report.status.LoginNodeFiles;
import hpcbudget.core.report.status.PublishedRates;
import hpcbudget.core.report.status.StatusWording;
import hpcbudget.core.report.view.MemberBalances;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Works out what is left to do on the head node once the limits are right: waiting jobs, storage quotas, and what users see. */
public final class FollowUpActions {
    private final ClusterSnapshot cluster;
    private final Instant now;
    private final List<HeadNodeAction> actions;
    private final List<Problem> problems = new ArrayList<>();

    public FollowUpActions(ClusterSnapshot cluster, Instant now, List<HeadNodeAction> first) {
        this.cluster = cluster;
        this.now = now;
        this.actions = new ArrayList<>(first);
    }

    public void forJobs(List<GroupStatus> groups) {
        Set<String> withLevels = groups.stream()
                .filter(status -> status.group().enforced()
                        && status.limit(SlurmField.ACCOUNT_QOS)
                                .filter(limit -> limit.state() != LimitStatus.State.NOT_APPLIED)
                                .isPresent())
                .map(status -> status.group().account().name())
                .collect(toSet());
        actions.addAll(QosReassignment.in(cluster, withLevels));
        for (BurstPreemption base : BurstPreemption.of(cluster, withLevels)) {
            actions.addAll(base.preemptions());
            problems.addAll(base.overdue(now));
        }
    }

    /** Users are told something new only by a cycle that has looked at their groups. */
    public void forGroups(
            List<GroupStatus> groups,
            HeldJobs queues,
            StatusWording wording,
            PolicyInputs inputs,
            LoginNodeRules loginNodes) {
        forJobs(groups);
        cluster.headNode().quotas().ifPresent(known -> groups.forEach(status -> quota(status, known)));
        actions.addAll(JobComments.actions(cluster, queues));
        inputs.cpusPerCore().stream()
                .mapToObj(cpus -> new LoginNodeFiles(wording, cpus)
                        .of(
                                groups,
                                queues,
                                inputs.spend(),
                                now,
                                PublishedRates.of(inputs.rates(), cluster, DateRange.dayOf(now), cpus)))
                .map(new MemberBalances(loginNodes, cluster, groups)::addedTo)
                .filter(files -> !files.stamp().equals(cluster.headNode().published()))
                .forEach(actions::add);
    }

    public List<HeadNodeAction> actions() {
        return actions;
    }

    public List<Problem> problems() {
        return problems;
    }

    private void quota(GroupStatus status, Map<String, Long> known) {
        AllocationStatus balance = status.under(AllocationStatus.class).orElse(null);
        AccountName account = status.group().account();
        if (balance != null
                && status.group().enforced()
                && balance.storageGb() != known.getOrDefault(account.name(), 0L)) {
            actions.add(new HeadNodeAction.SetStorageQuota(account, balance.storageGb()));
        }
    }
}
