package hpcbudget.core.notice;

import hpcbudget.core.corelimit.CoreLimit;
import hpcbudget.core.corelimit.Week;
import hpcbudget.core.cost.Spend;
import hpcbudget.core.group.Group;
import hpcbudget.core.mail.Part;
import hpcbudget.core.status.GroupStatus;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.GroupName;
import hpcbudget.core.value.Money;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The section of a letter that says where one group stands. */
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

    Part of(GroupStatus status) {
        String name = status.group().name().toString();
        CoreLimit limit = status.coreLimit();
        if (limit == null || !status.current()) {
            return Part.of(
                    name,
                    false,
                    "This week's figures could not be worked out, so its limit stays as it was. The administrator has been told.");
        }
        String lead = limit.overspent()
                ? "Over budget by " + limit.cost().minus(limit.budget()) + ". The limit is " + limit.limit() + "."
                : "Within budget. The limit is " + limit.limit() + ".";
        List<String> notes = new ArrayList<>(limit.arithmetic());
        notes.add(effect(status));
        return Part.of(name, limit.overspent(), lead)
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
                                                ? ", down from the usual "
                                                        + limit.defaultLimit().count()
                                                : ""))))
                .withBars(bars(status.group()))
                .withNotes(notes);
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
                "Slurm is enforcing this. A job that would pass the limit waits in the queue; no running job is stopped.";
            case OBSERVED -> "This is for information: the limit is not applied to your jobs.";
            case NOT_APPLIED -> "The limit has not been applied yet" + why + ".";
            case NOT_ENFORCED -> "The limit is set, but jobs can pass it" + why + ".";
        };
    }
}
