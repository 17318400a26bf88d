package hpcbudget.core.notice;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.allocation.Balance;
import hpcbudget.core.allocation.Level;
import hpcbudget.core.cluster.Errand;
import hpcbudget.core.cluster.Field;
import hpcbudget.core.mail.Part;
import hpcbudget.core.reconcile.Ruling;
import hpcbudget.core.status.GroupStatus;
import hpcbudget.core.status.Queues;
import hpcbudget.core.value.Cores;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** What users see on a login node: ready-made text for {@code mybalance}, and their levels for {@code job_submit.lua}. */
public final class Bulletin {
    private static final int JOBS_SHOWN = 10;

    private Bulletin() {}

    /** Only enforced groups are in it. With none, its stamp is empty. */
    public static Errand.Publish of(List<GroupStatus> groups, Queues queues, Instant at, int cpusPerCore) {
        Map<String, List<Queues.Waiting>> waiting =
                queues.waiting().stream().collect(groupingBy(Queues.Waiting::account));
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
                        + status.ruling(Field.ACCOUNT_CPUS)
                                .map(ruling -> ruling.proposal().value().toString())
                                .orElse("none")
                        + levelsOf(status, cpusPerCore)
                                .map(level -> " " + level.factor() + ":" + level.name() + ":" + level.cap())
                                .collect(joining()));
            }
        }
        return new Errand.Publish(
                balances.isEmpty()
                        ? ""
                        : at.getEpochSecond() + "-"
                                + Integer.toHexString(List.of(balances, levels).hashCode()),
                balances,
                levels);
    }

    private static List<Part.Figure> figures(GroupStatus status, int cpusPerCore) {
        List<Part.Figure> figures = new ArrayList<>();
        BiConsumer<String, Object> add = (label, value) -> figures.add(new Part.Figure(label, value.toString()));
        if (!status.current()) {
            add.accept("Note", "These figures could not be brought up to date, and may be older than is said below.");
        }
        Balance balance = status.allocation();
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
                status.ruling(Field.ACCOUNT_CPUS)
                        .map(Ruling::proposal)
                        .map(limit -> new Cores(limit.value().limit() / cpusPerCore) + " at once, set by the "
                                + limit.source())
                        .orElse("none"));
        return figures;
    }

    private static Stream<Level> levelsOf(GroupStatus status, int cpusPerCore) {
        return Stream.ofNullable(status.allocation())
                .filter(balance -> status.ruling(Field.ACCOUNT_QOS).isPresent())
                .flatMap(balance -> Level.of(balance.terms(), cpusPerCore).stream());
    }
}
