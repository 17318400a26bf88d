package hpcbudget.core.report.mail;

import hpcbudget.core.cluster.check.Protection;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Dates;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.Group;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.policy.PolicyStatus;
import hpcbudget.core.report.status.GroupStatus;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The sections of a letter that say where one group stands. */
public final class GroupSections {
    /** How many weeks a letter draws bars for. */
    public static final int WEEKS_SHOWN = 6;

    private final LocalDate monday;
    private final Spend spend;
    private final Map<LocalDate, Map<GroupName, Money>> judgedBy;
    private final List<? extends MailView> views;

    /** Each bar shows the budget that its week was judged by, on the Monday after it, where that is on record. */
    public GroupSections(
            LocalDate monday,
            Spend spend,
            Map<LocalDate, Map<GroupName, Money>> judgedBy,
            List<? extends MailView> views) {
        this.monday = monday;
        this.spend = spend;
        this.judgedBy = judgedBy;
        this.views = views;
    }

    public Spend spend() {
        return spend;
    }

    public List<EmailSection> of(GroupStatus status) {
        Group group = status.group();
        if (!status.current()) {
            return List.of(
                    EmailSection.of(
                            group.name().toString(),
                            false,
                            "This week's figures could not be worked out, so its limit stays as it was. The administrator has been told."));
        }
        List<EmailSection> parts = new ArrayList<>();
        for (PolicyStatus each : status.statuses()) {
            views.forEach(view -> view.section(each, () -> bars(group)).ifPresent(parts::add));
        }
        EmailSection last = parts.isEmpty()
                ? EmailSection.of(group.name().toString(), false, "It has no budget today.")
                : parts.remove(parts.size() - 1);
        parts.add(last.withNotes(Stream.of(
                        status.arithmetic().stream(),
                        Stream.of(effect(status)),
                        status.gaps().stream().map(Protection.Caveat::sentence))
                .flatMap(notes -> notes)
                .toList()));
        return parts;
    }

    private List<EmailSection.Bar> bars(Group group) {
        List<EmailSection.Bar> bars = new ArrayList<>();
        for (int back = WEEKS_SHOWN - 1; back >= 0; back--) {
            LocalDate judgedIn = monday.minusWeeks(back);
            DateRange week = DateRange.sevenDaysBefore(judgedIn);
            Money spent = spend.of(group.name(), week);
            Money budget = judgedBy.getOrDefault(judgedIn, Map.of())
                    .getOrDefault(group.name(), group.budget().perWeek());
            if (!bars.isEmpty() || !spent.isZero() || back == 0) {
                bars.add(new EmailSection.Bar(Dates.brief(week.first()), spent, budget));
            }
        }
        return bars;
    }

    private static String effect(GroupStatus status) {
        String why = status.caveat().isEmpty() ? "" : " (" + status.caveat() + ")";
        return switch (status.state()) {
            case ENFORCED ->
                "Slurm is enforcing this. A job that would pass the limit waits in the queue; no running job is stopped for money."
                        + (status.gaps().isEmpty() ? "" : " The group can still overspend.");
            case OBSERVED -> "This is for information: the limit is not applied to your jobs.";
            case NOT_APPLIED -> "The limit has not been applied yet" + why + ".";
            case NOT_ENFORCED -> "The limit is set, but jobs can pass it" + why + ".";
        };
    }
}
