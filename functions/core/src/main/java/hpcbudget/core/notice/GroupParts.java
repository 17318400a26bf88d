package hpcbudget.core.notice;

import hpcbudget.core.allocation.Balance;
import hpcbudget.core.corelimit.CoreLimit;
import hpcbudget.core.corelimit.Week;
import hpcbudget.core.cost.Spend;
import hpcbudget.core.group.Group;
import hpcbudget.core.mail.Part;
import hpcbudget.core.paced.Pace;
import hpcbudget.core.status.GroupStatus;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.Dates;
import hpcbudget.core.value.GroupName;
import hpcbudget.core.value.Money;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The sections of a letter that say where one group stands. */
public final class GroupParts {
    /** How many weeks a letter draws bars for. */
    public static final int WEEKS_SHOWN = 6;

    private final LocalDate monday;
    private final Spend spend;
    private final Map<LocalDate, Map<GroupName, CoreLimit>> decided = new HashMap<>();

    /** The weeks are those on record, which give each bar the budget that it was judged by. */
    public GroupParts(LocalDate monday, Spend spend, Collection<Week> weeks) {
        this.monday = monday;
        this.spend = spend;
        weeks.forEach(week -> decided.put(week.monday(), week.latestLimits()));
    }

    List<Part> of(GroupStatus status) {
        Group group = status.group();
        if (!status.current()) {
            return List.of(
                    Part.of(
                            group.name().toString(),
                            false,
                            "This week's figures could not be worked out, so its limit stays as it was. The administrator has been told."));
        }
        List<Part> parts = new ArrayList<>();
        Stream.ofNullable(status.coreLimit())
                .forEach(limit -> parts.add(coreLimit(limit).withBars(bars(group))));
        Stream.ofNullable(status.paced()).forEach(pace -> parts.add(pace(pace).withBars(bars(group))));
        Stream.ofNullable(status.allocation()).forEach(balance -> parts.add(allocation(balance)));
        Stream.ofNullable(status.freeze())
                .forEach(freeze -> parts.add(Part.of(
                        group.name() + ": frozen",
                        true,
                        "No new job starts until an administrator unfreezes the group.")));
        Part last = parts.remove(parts.size() - 1);
        parts.add(last.withNotes(Stream.concat(status.arithmetic().stream(), Stream.of(effect(status)))
                .toList()));
        return parts;
    }

    private static Part coreLimit(CoreLimit limit) {
        String lead = (limit.overspent() ? "Over budget by " + limit.cost().minus(limit.budget()) : "Within budget")
                + ". The limit is " + limit.limit() + ".";
        return Part.of(limit.group().toString(), limit.overspent(), lead)
                .withFigures(List.of(
                        new Part.Figure(
                                "Spent, " + Dates.brief(limit.window()),
                                limit.cost().toString()),
                        new Part.Figure("Weekly budget", limit.budget().toString()),
                        new Part.Figure(
                                "Core limit",
                                limit.limit().count()
                                        + (limit.limit().count()
                                                        < limit.defaultLimit().count()
                                                ? ", down from "
                                                        + limit.defaultLimit().count()
                                                : ""))));
    }

    static Part pace(Pace pace) {
        String lead = !pace.active()
                ? "The budget's period has ended, and new jobs wait."
                : pace.runsOut()
                        .map(day -> day.equals(pace.day())
                                ? "Nothing is available now. Jobs wait until more is released."
                                : "At this pace, jobs will begin to wait on " + Dates.full(day) + ".")
                        .orElse("At this pace, the budget lasts until the period ends on "
                                + Dates.full(pace.period().last()) + ".");
        return Part.of(pace.group().toString(), PaceAlerts.urgent(pace), lead)
                .withFigures(List.of(
                        new Part.Figure("Available now", pace.available().toString()),
                        new Part.Figure("Spent so far", pace.spent().toString()),
                        new Part.Figure("Budget for the period", pace.total().toString()),
                        new Part.Figure("Recent pace", pace.weeklyPace() + " a week")));
    }

    private static Part allocation(Balance balance) {
        boolean spent = balance.balance().micros() <= 0;
        String lead = !balance.active()
                ? "The allocation runs from " + Dates.full(balance.terms().start()) + " to "
                        + Dates.full(balance.terms().end()) + ", so new jobs wait."
                : spent
                        ? "The balance is gone. New jobs wait for the next daily grant."
                        : "The allocation has " + balance.balance() + " units left, and ends on "
                                + Dates.full(balance.terms().end()) + ".";
        return Part.of(balance.group() + ": allocation", spent, lead)
                .withFigures(List.of(
                        new Part.Figure("Limit", balance.limit().toString()),
                        new Part.Figure("Usage", balance.usage().toString()),
                        new Part.Figure("Balance", balance.balance().toString())));
    }

    private List<Part.Bar> bars(Group group) {
        List<Part.Bar> bars = new ArrayList<>();
        for (int back = WEEKS_SHOWN - 1; back >= 0; back--) {
            LocalDate judgedIn = monday.minusWeeks(back);
            DateRange week = DateRange.sevenDaysBefore(judgedIn);
            Money spent = spend.of(group.name(), week);
            CoreLimit decision = decided.getOrDefault(judgedIn, Map.of()).get(group.name());
            if (!bars.isEmpty() || !spent.isZero() || back == 0) {
                bars.add(new Part.Bar(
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
