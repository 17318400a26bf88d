package hpcbudget.core.report.mail;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.cluster.reconcile.Change;
import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.common.Dates;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.common.Text;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.GroupSummary;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The administrator's weekly letter: every group in a line, and in observe mode what would change. */
public final class AdminSummary {
    private static final int MAX_LINES = 200;

    private AdminSummary() {}

    public static Optional<Notice> notice(CycleStatus status, EmailAddress admin) {
        List<GroupStatus> groups = status.groups().stream()
                .filter(GroupStatus::current)
                .sorted(comparing(group -> !group.overBudget()))
                .toList();
        if (groups.isEmpty()) {
            return Optional.empty();
        }
        long over = groups.stream().filter(GroupStatus::overBudget).count();
        List<EmailSection> parts = new ArrayList<>();
        parts.add(EmailSection.of(
                        "Groups", over > 0, over + " of " + Text.count(groups.size(), "group") + " overspent.")
                .withFigures(groups.stream()
                        .limit(MAX_LINES)
                        .map(group -> new LabelledValue(group.group().name().toString(), line(group, status.today())))
                        .toList())
                .withNotes(Stream.concat(states(status).stream(), more(groups.size()).stream())
                        .toList()));
        if (!status.unallocated().isEmpty()) {
            parts.add(EmailSection.of("Charged to no group", false, status.unallocated(cause -> true) + " last week.")
                    .withNotes(status.unallocated().stream()
                            .limit(MAX_LINES)
                            .map(amount -> amount.cost() + " " + amount.cause().description() + ".")
                            .toList()));
        }
        List<Change> pending = status.changes(Change.Outcome.WOULD_BE_MADE);
        if (!pending.isEmpty()) {
            parts.add(EmailSection.of(
                            "What enforcing would change", false, Text.count(pending.size(), "value") + " in Slurm.")
                    .withCode(pending.stream()
                            .limit(MAX_LINES)
                            .map(Change::toString)
                            .collect(joining("\n")))
                    .withNotes(more(pending.size())));
        }
        String subject = "HPC budgets, week of " + Dates.full(status.week()) + ": " + (over == 0 ? "none" : over)
                + " over budget";
        return Optional.of(new Notice(Notice.Kind.SUMMARY, status.week().toString(), admin, subject, parts));
    }

    private static String line(GroupStatus group, LocalDate today) {
        GroupSummary summary = group.requireSummary();
        return summary.standing().label(group.group().enforced())
                + (summary.position() == null ? "" : "; " + summary.position().remainder(today));
    }

    private static List<String> states(CycleStatus status) {
        Map<LimitStatus.State, Long> counts =
                status.groups().stream().collect(groupingBy(GroupStatus::state, TreeMap::new, counting()));
        return List.of("Limits in Slurm: "
                + counts.entrySet().stream()
                        .map(each -> each.getValue() + " " + each.getKey())
                        .collect(joining(", ")) + ".");
    }

    private static List<String> more(int lines) {
        return lines > MAX_LINES
                ? List.of("`hpcbudget status` shows the other " + (lines - MAX_LINES) + ".")
                : List.of();
    }
}
