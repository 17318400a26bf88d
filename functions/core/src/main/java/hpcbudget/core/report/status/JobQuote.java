package hpcbudget.core.report.status;

import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.metering.rate.UsageAmounts;
import java.util.List;
import java.util.Optional;

/** A job that has not been submitted, and all that it would use. */
public record JobQuote(String user, long cpus, UsageAmounts use) {
    /** The first limit of these groups that would hold it back now. */
    public Optional<Explanation> obstacle(List<GroupStatus> groups, HeldJobs queues, StatusWording wording) {
        return groups.stream()
                .flatMap(group -> group.limits().stream()
                        .filter(limit -> limit.state() != LimitStatus.State.OBSERVED)
                        .flatMap(limit -> obstacle(limit.proposal(), group, queues, wording).stream()))
                .findFirst();
    }

    private Optional<Explanation> obstacle(Proposal limit, GroupStatus group, HeldJobs queues, StatusWording wording) {
        if (limit.target().equals(SlurmTarget.ofUser(group.group().account().name(), user))
                && cpus > limit.value().limit()) {
            return Optional.of(Explanation.ofUser(user, limit.value(), true));
        }
        return fits(limit, group, queues) ? Optional.empty() : Optional.of(wording.explain(group, limit, false));
    }

    /** The room under a limit on billing stands for the balance, so the job is compared with that. */
    private boolean fits(Proposal limit, GroupStatus group, HeldJobs queues) {
        SlurmField field = limit.target().field();
        if (field == SlurmField.ACCOUNT_BILLING_MINUTES) {
            return limit.value().limit() > 0
                    && group.balances().stream().allMatch(balance -> balance.worth(use.units()) <= balance.available());
        }
        long left = queues.rooms().getOrDefault(limit.target().object(), List.of()).stream()
                .filter(room -> room.field() == field)
                .mapToLong(HeldJobs.Room::left)
                .findFirst()
                .orElse(limit.value().limit());
        return !field.isLimit()
                || field.resource().equals("node")
                || (field.isMinutes() ? use.cpuSeconds() / 60 : cpus) <= left;
    }
}
