package hpcbudget.core.report.mail;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Dates;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.Group;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.policy.allocation.AllocationStatus;
import hpcbudget.core.policy.corelimit.CoreLimit;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.core.policy.paced.PacedStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.view.PaceAlerts;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The sections of a letter that say where one group stands. */
public final class GroupSections {
    /** How many weeks a letter draws bars for. */
    public static final int WEEKS_SHOWN = 6;

    private final LocalDate monday;
    private final Spend spend;
    private final Map<LocalDate, Map<GroupName, CoreLimit>> decided = new HashMap<>();

    /** The weeks are those on record, which give each bar the budget that it was judged by. */
    public GroupSections(LocalDate monday, Spend spend, Collection<WeeklyDecisions> weeks) {
        this.monday = monday;
        this.spend = spend;
        weeks.forEach(week -> decided.put(week.monday(), week.latestLimits()));
    }

    List<EmailSection> of(GroupStatus status) {
        Group group = status.group();
        if (!status.current()) {
            return List.of(
                    EmailSection.of(
                            group.name().toString(),
                            false,
                            "This week's figures could not be worked out, so its limit stays as it was. The administrator has been told."));
        }
        List<EmailSection> parts = new ArrayList<>();
        Stream.ofNullable(status.coreLimit())
                .forEach(limit -> parts.add(coreLimit(limit).withBars(bars(group))));
        Stream.ofNullable(status.paced()).forEach(pace -> parts.add(pace(pace).withBars(bars(group))));
        Stream.ofNullable(status.allocation()).forEach(balance -> parts.add(allocation(balance)));
        Stream.ofNullable(status.freeze())
                .forEach(freeze -> parts.add(EmailSection.of(
                        group.name() + ": frozen",
                        true,
                        "No new job starts until an administrator unfreezes the group.")));
        EmailSection last = parts.remove(parts.size() - 1);
        parts.add(last.withNotes(Stream.concat(status.arithmetic().stream(), Stream.of(effect(status)))
                .toList()));
        return parts;
    }

    private static EmailSection coreLimit(CoreLimit limit) {
        String lead = (limit.overspent() ? "Over budget by " + limit.cost().minus(limit.budget()) : "Within budget")
                + ". The limit is " + limit.limit() + ".";
        return EmailSection.of(limit.group().toString(), limit.overspent(), lead)
                .withFigures(List.of(
                        new LabelledValue(
                                "Spent, " + Dates.brief(limit.window()),
                                limit.cost().toString()),
                        new LabelledValue("Weekly budget", limit.budget().toString()),
                        new LabelledValue(
                                "Core limit",
                                limit.limit().count()
                                        + (limit.limit().count()
                                                        < limit.defaultLimit().count()
                                                ? ", down from "
                                                        + limit.defaultLimit().count()
                                                : ""))));
    }

    public static EmailSection pace(PacedStatus pace) {
        String lead = !pace.active()
                ? "The budget's period has ended, and new jobs wait."
                : pace.runsOut()
                        .map(day -> day.equals(pace.day())
                                ? "Nothing is available now. Jobs wait until more is released."
                                : "At this pace, jobs will begin to wait on " + Dates.full(day) + ".")
                        .orElse("At this pace, the budget lasts until the period ends on "
                                + Dates.full(pace.period().last()) + ".");
        return EmailSection.of(pace.group().toString(), PaceAlerts.urgent(pace), lead)
                .withFigures(List.of(
                        new LabelledValue("Available now", pace.available().toString()),
                        new LabelledValue("Spent so far", pace.spent().toString()),
                        new LabelledValue("Budget for the period", pace.total().toString()),
                        new LabelledValue("Recent pace", pace.weeklyPace() + " a week")));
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

    private List<EmailSection.Bar> bars(Group group) {
        List<EmailSection.Bar> bars = new ArrayList<>();
        for (int back = WEEKS_SHOWN - 1; back >= 0; back--) {
            LocalDate judgedIn = monday.minusWeeks(back);
            DateRange week = DateRange.sevenDaysBefore(judgedIn);
            Money spent = spend.of(group.name(), week);
            CoreLimit decision = decided.getOrDefault(judgedIn, Map.of()).get(group.name());
            if (!bars.isEmpty() || !spent.isZero() || back == 0) {
                bars.add(new EmailSection.Bar(
                        Dates.brief(week.first()),
                        spent,
                        decision == null ? group.budget().perWeek() : decision.budget()));
            }
        }
        return bars;
    }

    private static String effect(GroupStatus status) {
        String why = status.caveat().isEmpty() ? "" : " (" + status.caveat() + ")";
        return switch (status.state()) {
            case ENFORCED ->
                "Slurm is enforcing this. A job that would pass the limit waits in the queue; no running job is stopped for money.";
            case OBSERVED -> "This is for information: the limit is not applied to your jobs.";
            case NOT_APPLIED -> "The limit has not been applied yet" + why + ".";
            case NOT_ENFORCED -> "The limit is set, but jobs can pass it" + why + ".";
        };
    }
}
