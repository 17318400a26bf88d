package hpcbudget.core.report.view;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.Dates;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.policy.PolicyStatus;
import hpcbudget.core.policy.allocation.AllocationStatus;
import hpcbudget.core.policy.allocation.QosLevel;
import hpcbudget.core.report.mail.EmailSection;
import hpcbudget.core.report.status.Explanation;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.HeldJobs;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The words for an allocation and its levels. */
public final class AllocationView implements PolicyView {
    @Override
    public Optional<Explanation> explain(GroupStatus group, Proposal limit, boolean tooLarge) {
        return limit.source().equals(LimitSource.ALLOCATION)
                ? Optional.of(ofAllocation(group, limit, tooLarge))
                : Optional.empty();
    }

    @Override
    public List<LabelledValue> figures(GroupStatus group, int cpusPerCore) {
        String burst = levelsOf(group, cpusPerCore)
                .filter(level -> !level.isBase())
                .map(level -> level.factor() + "x (--qos " + level.name() + ")")
                .collect(joining(", "));
        return group.under(AllocationStatus.class)
                .map(balance -> List.of(
                        new LabelledValue(
                                "Allocation",
                                balance.terms().cores() + " from "
                                        + balance.terms().start()),
                        new LabelledValue("Ends", balance.terms().end().toString()),
                        new LabelledValue("Limit", balance.limit() + " units"),
                        new LabelledValue("Usage", balance.usage() + " units"),
                        new LabelledValue("Balance", balance.balance() + " units"),
                        new LabelledValue("Burst levels", burst.isEmpty() ? "none" : burst),
                        new LabelledValue(
                                "Storage",
                                BigDecimal.valueOf(balance.storageGb(), 3)
                                                .stripTrailingZeros()
                                                .toPlainString() + " TB")))
                .orElse(List.of());
    }

    @Override
    public List<String> levels(GroupStatus group, int cpusPerCore) {
        return levelsOf(group, cpusPerCore)
                .map(level -> level.factor() + ":" + level.name() + ":" + level.cap())
                .toList();
    }

    @Override
    public Optional<EmailSection> section(PolicyStatus status, Supplier<List<EmailSection.Bar>> bars) {
        return status instanceof AllocationStatus balance ? Optional.of(allocation(balance)) : Optional.empty();
    }

    private static Explanation ofAllocation(GroupStatus status, Proposal proposal, boolean tooLarge) {
        String name = status.group().name() + "'s allocation";
        String byChanging = "an administrator, by changing the allocation";
        if (status.under(AllocationStatus.class)
                .filter(AllocationStatus::active)
                .isEmpty()) {
            return new Explanation(name + " is not running", "when an allocation starts", byChanging);
        }
        return Explanation.isAboutFunds(proposal)
                ? new Explanation(
                        name + " has too small a balance for the time asked for",
                        Explanation.sooner(tooLarge) + "with the daily grants",
                        Explanation.command("adjust", status))
                : new Explanation(
                        name + Explanation.allows(proposal),
                        Explanation.sooner(tooLarge) + "when the allocation is enlarged",
                        byChanging);
    }

    private static EmailSection allocation(AllocationStatus balance) {
        boolean spent = balance.balance().micros() <= 0;
        String lead = !balance.active()
                ? "The allocation runs from " + Dates.full(balance.terms().start()) + " to "
                        + Dates.full(balance.terms().end()) + ", so new jobs wait."
                : spent
                        ? "The balance is gone. New jobs wait for the next daily grant."
                        : "The allocation has " + balance.balance() + " units left, and ends on "
                                + Dates.full(balance.terms().end()) + ".";
        return EmailSection.of(balance.group() + ": allocation", spent, lead)
                .withFigures(List.of(
                        new LabelledValue("Limit", balance.limit().toString()),
                        new LabelledValue("Usage", balance.usage().toString()),
                        new LabelledValue("Balance", balance.balance().toString())));
    }

    private static Stream<QosLevel> levelsOf(GroupStatus status, int cpusPerCore) {
        return status.under(AllocationStatus.class).stream()
                .filter(balance -> status.limit(SlurmField.ACCOUNT_QOS).isPresent())
                .flatMap(balance -> QosLevel.of(balance.terms(), cpusPerCore).stream());
    }

    @Override
    public Optional<HeldJobs.Waiting> explain(QueuedJob job) {
        return QosLevel.named(job.qos())
                .filter(level -> job.reason().equals("MaxCpuPerAccount"))
                .map(level -> {
                    boolean tooWide = job.cpus() > level.cap();
                    return HeldJobs.Waiting.of(
                            job,
                            tooWide,
                            new Explanation(
                                    "level " + level.name() + " allows " + level.cap() + " CPUs at once",
                                    tooWide ? "at a wider level" : "as the group's jobs at that level end",
                                    "its user, with another --qos"));
                });
    }
}
