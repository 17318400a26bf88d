package hpcbudget.core.report.status;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.cluster.Association;
import hpcbudget.core.cluster.HeadNodeAction;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.common.Cores;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.metering.bill.Spend;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** What users see on a login node: ready-made text for {@code mybalance}, the rates, and their levels for {@code job_submit.lua}. */
public record LoginNodeFiles(StatusWording wording, int cpusPerCore) {
    private static final int JOBS_SHOWN = 10;
    private static final int LABEL_WIDTH = 16;

    /** Only enforced groups are in it. With none, its stamp is empty. */
    public HeadNodeAction.Publish of(
            List<GroupStatus> groups, HeldJobs queues, Optional<Spend> spend, Instant at, List<String> rates) {
        Map<String, List<HeldJobs.Waiting>> waiting =
                queues.waiting().stream().collect(groupingBy(HeldJobs.Waiting::account));
        List<String> balances = new ArrayList<>();
        List<String> levels = new ArrayList<>();
        for (GroupStatus status : groups) {
            if (!status.group().enforced()) {
                continue;
            }
            Association own = Association.of(status.group().account());
            balances.add(own.account() + " @" + at.getEpochSecond());
            List<LabelledValue> figures = figures(status);
            spend.flatMap(known -> known.thisMonth(status.group().name())).ifPresent(figures::add);
            figures.forEach(figure -> balances.add(line(own, figure)));
            wording.each(view -> view.figuresBelow(status).entrySet().stream())
                    .forEach(below -> below.getValue().forEach(figure -> balances.add(line(below.getKey(), figure))));
            for (String account : status.accounts()) {
                if (!account.equals(own.account())) {
                    balances.add(account + " @" + at.getEpochSecond());
                }
                waiting.getOrDefault(account, List.of()).stream()
                        .limit(JOBS_SHOWN)
                        .forEach(job -> balances.add(line(job)));
            }
            levels.add(levels(status));
        }
        return new HeadNodeAction.Publish(
                balances.isEmpty()
                        ? ""
                        : at.getEpochSecond() + "-"
                                + Integer.toHexString(
                                        List.of(balances, levels, rates).hashCode()),
                balances,
                levels,
                balances.isEmpty() ? List.of() : rates);
    }

    private String levels(GroupStatus status) {
        String cpus = status.limit(SlurmField.ACCOUNT_CPUS)
                .map(limit -> limit.proposal().value().toString())
                .orElse("none");
        return Stream.concat(
                        Stream.of(status.group().account().name(), cpus),
                        wording.each(view -> view.levels(status, cpusPerCore).stream()))
                .collect(joining(" "));
    }

    private static String line(HeldJobs.Waiting job) {
        return String.format(Locale.ROOT, "%s Job %-11d %s", job.account(), job.id(), job.sentence());
    }

    /** {@code mybalance} shows a line that names a user to that user alone. */
    private static String line(Association of, LabelledValue figure) {
        return of.account()
                + (of.isUser() ? " ~" + of.user() + " " : " ")
                + figure.label()
                + " ".repeat(Math.max(1, LABEL_WIDTH - figure.label().length()))
                + figure.value();
    }

    private List<LabelledValue> figures(GroupStatus status) {
        List<LabelledValue> figures = new ArrayList<>();
        BiConsumer<String, Object> add = (label, value) -> figures.add(new LabelledValue(label, value.toString()));
        if (!status.current()) {
            add.accept("Note", "These figures could not be brought up to date, and may be older than is said below.");
        }
        wording.each(view -> view.figures(status, cpusPerCore).stream()).forEach(figures::add);
        wording.each(view -> view.budget(status).stream()).forEach(budget -> add.accept("Budget", budget));
        add.accept(
                "Core limit",
                status.limit(SlurmField.ACCOUNT_CPUS)
                        .map(LimitStatus::proposal)
                        .map(limit -> new Cores(limit.value().limit() / cpusPerCore) + " at once, set by the "
                                + limit.source())
                        .orElse("none"));
        return figures;
    }
}
