package hpcbudget.core.report.status;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.cluster.HeadNodeAction;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.common.Cores;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.policy.allocation.AllocationStatus;
import hpcbudget.core.policy.allocation.QosLevel;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** What users see on a login node: ready-made text for {@code mybalance}, and their levels for {@code job_submit.lua}. */
public final class LoginNodeFiles {
    private static final int JOBS_SHOWN = 10;

    private LoginNodeFiles() {}

    /** Only enforced groups are in it. With none, its stamp is empty. */
    public static HeadNodeAction.Publish of(List<GroupStatus> groups, HeldJobs queues, Instant at, int cpusPerCore) {
        Map<String, List<HeldJobs.Waiting>> waiting =
                queues.waiting().stream().collect(groupingBy(HeldJobs.Waiting::account));
        List<String> balances = new ArrayList<>();
        List<String> levels = new ArrayList<>();
        for (GroupStatus status : groups) {
            if (status.group().enforced()) {
                String account = status.group().account().name();

                balances.add(account + " @" + at.getEpochSecond());
                figures(status, cpusPerCore)
                        .forEach(figure -> balances.add(
                                String.format(Locale.ROOT, "%s %-15s %s", account, figure.label(), figure.value())));
                waiting.getOrDefault(account, List.of()).stream()
                        .limit(JOBS_SHOWN)
                        .forEach(job -> balances.add(
                                String.format(Locale.ROOT, "%s Job %-11d %s", account, job.id(), job.sentence())));
                levels.add(account + " "
                        + status.ruling(SlurmField.ACCOUNT_CPUS)
                                .map(ruling -> ruling.proposal().value().toString())
                                .orElse("none")
                        + levelsOf(status, cpusPerCore)
                                .map(level -> " " + level.factor() + ":" + level.name() + ":" + level.cap())
                                .collect(joining()));
            }
        }
        return new HeadNodeAction.Publish(
                balances.isEmpty()
                        ? ""
                        : at.getEpochSecond() + "-"
                                + Integer.toHexString(List.of(balances, levels).hashCode()),
                balances,
                levels);
    }

    private static List<LabelledValue> figures(GroupStatus status, int cpusPerCore) {
        List<LabelledValue> figures = new ArrayList<>();
        BiConsumer<String, Object> add = (label, value) -> figures.add(new LabelledValue(label, value.toString()));
        if (!status.current()) {
            add.accept("Note", "These figures could not be brought up to date, and may be older than is said below.");
        }
        AllocationStatus balance = status.allocation();
        if (balance != null) {
            add.accept(
                    "Allocation",
                    balance.terms().cores() + " from " + balance.terms().start());
            add.accept("Ends", balance.terms().end());
            add.accept("Limit", balance.limit() + " units");
            add.accept("Usage", balance.usage() + " units");
            add.accept("Balance", balance.balance() + " units");
            String burst = levelsOf(status, cpusPerCore)
                    .filter(level -> !level.isBase())
                    .map(level -> level.factor() + "x (--qos " + level.name() + ")")
                    .collect(joining(", "));
            add.accept("Burst levels", burst.isEmpty() ? "none" : burst);
            add.accept(
                    "Storage",
                    BigDecimal.valueOf(balance.storageGb(), 3)
                                    .stripTrailingZeros()
                                    .toPlainString() + " TB");
        }
        Stream.ofNullable(status.coreLimit())
                .forEach(limit -> add.accept(
                        "Budget", limit.budget() + " a week; " + limit.cost() + " spent from " + limit.window()));
        Stream.ofNullable(status.paced())
                .forEach(pace -> add.accept(
                        "Budget",
                        pace.total() + " until " + pace.period().last() + "; " + pace.spent() + " spent, "
                                + pace.available() + " available now"));
        add.accept(
                "Core limit",
                status.ruling(SlurmField.ACCOUNT_CPUS)
                        .map(LimitStatus::proposal)
                        .map(limit -> new Cores(limit.value().limit() / cpusPerCore) + " at once, set by the "
                                + limit.source())
                        .orElse("none"));
        return figures;
    }

    private static Stream<QosLevel> levelsOf(GroupStatus status, int cpusPerCore) {
        return Stream.ofNullable(status.allocation())
                .filter(balance -> status.ruling(SlurmField.ACCOUNT_QOS).isPresent())
                .flatMap(balance -> QosLevel.of(balance.terms(), cpusPerCore).stream());
    }
}
