package hpcbudget.cli.command;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.corelimit.CoreLimit;
import hpcbudget.core.reconcile.Change;
import hpcbudget.core.status.GroupStatus;
import hpcbudget.core.status.Status;
import hpcbudget.core.value.Text;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** A cycle's findings, for people. */
final class StatusText {
    private static final int MAX_CHANGES = 50;

    private StatusText() {}

    static String of(Status status, boolean withArithmetic) {
        List<String> blocks = new ArrayList<>();
        blocks.add("Week of " + status.week() + ", as of " + status.at().truncatedTo(ChronoUnit.SECONDS)
                + (status.dryRun() ? " (dry run: nothing was changed)" : ""));
        blocks.add(coreLimits(status));
        if (withArithmetic) {
            blocks.add(status.groups().stream()
                    .flatMap(group -> group.standings().stream())
                    .flatMap(standing -> standing.arithmetic().stream())
                    .collect(joining("\n")));
        }
        blocks.add(status.leftovers().stream()
                .map(amount -> "Charged to no group: " + amount.cost() + " "
                        + amount.cause().description() + ".")
                .collect(joining("\n")));
        blocks.add(changes("Changed in Slurm", status.changes(Change.Outcome.MADE)));
        blocks.add(changes("Would change in Slurm", status.changes(Change.Outcome.WOULD_BE_MADE)));
        blocks.add(changes("Could not change in Slurm", status.changes(Change.Outcome.FAILED)));
        blocks.add(Text.count(status.changes(Change.Outcome.MADE).size(), "Slurm change") + ", "
                + Text.count(status.mailsSent(), "mail") + " sent.");
        return blocks.stream()
                .map(String::stripTrailing)
                .filter(block -> !block.isEmpty())
                .collect(joining("\n\n"));
    }

    private static String coreLimits(Status status) {
        TextTable table = new TextTable("Group", "Budget", "Cost", "Default", "Core limit", "In Slurm");
        for (GroupStatus group : status.groups()) {
            CoreLimit limit = group.coreLimit();
            if (limit != null) {
                table.add(
                        group.group().name(),
                        limit.budget(),
                        limit.cost(),
                        limit.defaultLimit().count(),
                        limit.limit().count(),
                        state(group));
            } else if (group.standings().isEmpty()) {
                table.add(group.group().name(), group.group().budget().perWeek(), "", "", "", "not decided");
            }
        }
        return table.isEmpty() ? "" : table.toString();
    }

    private static String state(GroupStatus group) {
        return group.state()
                + (group.caveat().isEmpty() ? "" : ": " + group.caveat())
                + (group.current() ? "" : " (figures of an earlier cycle)");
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
