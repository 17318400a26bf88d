package hpcbudget.cli.terminal;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.cluster.check.Protection;
import hpcbudget.core.cluster.reconcile.Change;
import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.common.Text;
import hpcbudget.core.policy.allocation.AllocationStatus;
import hpcbudget.core.policy.corelimit.CoreLimit;
import hpcbudget.core.policy.freeze.Freeze;
import hpcbudget.core.policy.funds.FundsStatus;
import hpcbudget.core.policy.paced.PacedStatus;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.GroupSummary;
import hpcbudget.core.report.view.CoreLimitView;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A cycle's findings, for people. */
public final class StatusText {
    private static final int MAX_CHANGES = 50;

    private StatusText() {}

    public static String of(CycleStatus status) {
        return text(status, false);
    }

    /** With the arithmetic, and without the site's counts. */
    public static String ofGroup(CycleStatus status) {
        return text(status, true);
    }

    private static String text(CycleStatus status, boolean oneGroup) {
        List<String> blocks = new ArrayList<>();
        blocks.add("Week of " + status.week() + ", as of " + status.at().truncatedTo(ChronoUnit.SECONDS)
                + (status.dryRun() ? " (dry run: nothing was changed)" : ""));
        if (oneGroup) {
            status.groups().forEach(group -> group.summary().ifPresent(summary -> blocks.addAll(summary(summary))));
        }
        blocks.addAll(tables(status));
        blocks.addAll(ClustersText.blocks(status));
        Stream.ofNullable(status.resize()).forEach(size -> blocks.add(figures(size.figures())));
        if (oneGroup) {
            blocks.add(status.groups().stream()
                    .flatMap(group -> group.arithmetic().stream())
                    .collect(joining("\n")));
            blocks.add(status.groups().stream()
                    .flatMap(group -> group.gaps().stream())
                    .map(Protection.Caveat::sentence)
                    .collect(joining("\n")));
        }
        blocks.add(status.unallocated().stream()
                .map(amount -> "Charged to no group: " + amount.cost() + " "
                        + amount.cause().description() + ".")
                .collect(joining("\n")));
        if (status.clusters().isEmpty()) {
            blocks.addAll(changes(status, "Slurm"));
        }
        status.clusters()
                .forEach(cluster -> blocks.addAll(changes(status.on(cluster.name()), "Slurm on " + cluster.name())));
        if (!oneGroup) {
            blocks.add(Text.count(status.changes(Change.Outcome.MADE).size(), "Slurm change") + ", "
                    + Text.count(status.mailsSent(), "mail") + " sent.");
        }
        return blocks.stream()
                .map(String::stripTrailing)
                .filter(block -> !block.isEmpty())
                .collect(joining("\n\n"));
    }

    private static List<String> summary(GroupSummary summary) {
        return List.of(
                Stream.concat(Stream.of(summary.sentence()), summary.details().stream())
                        .collect(joining("\n")),
                figures(summary.figures()));
    }

    private static String figures(List<LabelledValue> figures) {
        return figures.stream()
                .map(figure -> figure.label() + ": " + figure.value())
                .collect(joining("\n"));
    }

    private static List<String> tables(CycleStatus status) {
        TextTable weekly = new TextTable("Group", "Weekly budget", "Last week", "Full cores", "Core limit", "In Slurm");
        TextTable paced = new TextTable("Paced", "Budget", "Spent", "Available now", "Runs short", "In Slurm");
        TextTable funded = new TextTable("With funds", "Open funds", "Available now", "Unfunded", "In Slurm");
        TextTable allocated = new TextTable("Allocation", "Cores", "Budget", "Spent", "Left", "Ends", "In Slurm");
        TextTable undecided = new TextTable("Not decided yet");
        for (GroupStatus group : status.groups()) {
            GroupName name = group.group().name();
            group.under(CoreLimit.class)
                    .ifPresent(limit -> weekly.add(
                            name,
                            limit.budget(),
                            limit.cost(),
                            limit.defaultLimit().count(),
                            CoreLimitView.coresAllowed(group).orElseThrow().count(),
                            state(group)));
            group.under(PacedStatus.class)
                    .ifPresent(pace -> paced.add(
                            name,
                            pace.total(),
                            pace.spent(),
                            pace.available(),
                            pace.runsOut().map(LocalDate::toString).orElse("no"),
                            state(group)));
            group.under(FundsStatus.class)
                    .ifPresent(funds ->
                            funded.add(name, funds.open().size(), funds.available(), funds.unfunded(), state(group)));
            group.under(AllocationStatus.class)
                    .ifPresent(balance -> allocated.add(
                            name,
                            balance.terms().cores().count(),
                            inUnits(group, balance.limit()),
                            inUnits(group, balance.usage()),
                            inUnits(group, balance.balance()),
                            balance.terms().end(),
                            state(group)));
            if (group.statuses().isEmpty()) {
                undecided.add(name);
            }
        }
        return Stream.of(weekly, paced, funded, allocated, undecided)
                .filter(table -> !table.isEmpty())
                .map(TextTable::toString)
                .toList();
    }

    private static String inUnits(GroupStatus group, ServiceUnits amount) {
        return group.summary()
                .map(GroupSummary::position)
                .filter(position -> !position.inDollars())
                .map(position -> position.show(amount.micros()))
                .orElse(amount + " units");
    }

    private static String state(GroupStatus group) {
        return group.under(Freeze.class).map(freeze -> freeze.summary() + ", ").orElse("")
                + group.state()
                + (group.state() == LimitStatus.State.ENFORCED && !group.gaps().isEmpty() ? ", but can overspend" : "")
                + (group.caveat().isEmpty() ? "" : ": " + group.caveat())
                + (group.current() ? "" : " (figures of an earlier cycle)");
    }

    private static List<String> changes(CycleStatus status, String where) {
        return List.of(
                changes("Changed in " + where, status.changes(Change.Outcome.MADE)),
                changes("Would change in " + where, status.changes(Change.Outcome.WOULD_BE_MADE)),
                changes("Could not change in " + where, status.changes(Change.Outcome.FAILED)));
    }

    private static String changes(String heading, List<Change> changes) {
        return changes.isEmpty()
                ? ""
                : heading + ":\n"
                        + changes.stream()
                                .limit(MAX_CHANGES)
                                .map(change -> "  " + change + "\n")
                                .collect(joining())
                        + (changes.size() > MAX_CHANGES
                                ? "  and " + (changes.size() - MAX_CHANGES) + " more, which --json lists"
                                : "");
    }
}
