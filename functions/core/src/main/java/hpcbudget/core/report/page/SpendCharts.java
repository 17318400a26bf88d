package hpcbudget.core.report.page;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.group.WeeklyBudgets;
import hpcbudget.core.metering.history.SpendHistory;
import hpcbudget.core.report.status.BudgetPosition;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.GroupSummary;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.ToLongFunction;

/** Running totals of a group's spend, beside the even pace that would use its budget exactly. */
public record SpendCharts(SpendHistory past, WeeklyBudgets weekly, LocalDate today) {
    /** A weekly budget is drawn with this many weeks before it. */
    public static final int EARLIER_WEEKS = 3;

    private static final int MOST_POINTS = 100;

    public List<GroupPage.ChartPoint> of(GroupStatus status) {
        Group group = status.group();
        BudgetPosition position = status.summary().map(GroupSummary::position).orElse(null);
        if (position == null) {
            return List.of();
        }
        ToLongFunction<LocalDate> cost = day -> position.inDollars()
                ? past.spend().of(group.name(), day).micros()
                : past.usage().units(group.account(), day).micros();
        return position.inDollars() && group.policy() == PolicyType.CORE_LIMIT
                ? ofWeeks(group, cost)
                : ofPeriod(position, cost);
    }

    private List<GroupPage.ChartPoint> ofWeeks(Group group, ToLongFunction<LocalDate> cost) {
        List<GroupPage.ChartPoint> points = new ArrayList<>();
        long spent = 0;
        long sevenths = 0;
        for (LocalDate day :
                new DateRange(DateRange.mondayOf(today).minusWeeks(EARLIER_WEEKS), DateRange.sundayOf(today)).days()) {
            LocalDate monday = DateRange.mondayOf(day);
            spent += day.isAfter(today) ? 0 : cost.applyAsLong(day);
            sevenths += (monday.plusDays(6).isBefore(today)
                            ? weekly.of(group, DateRange.sevenDaysFrom(monday))
                            : group.budget().perWeek())
                    .micros();
            points.add(new GroupPage.ChartPoint(day, day.isAfter(today) ? null : spent, sevenths / 7));
        }
        return points;
    }

    /** It is worked back from today, so that the line ends at the figure that the summary calls spent. An allocation's budget is only that up to today. */
    private List<GroupPage.ChartPoint> ofPeriod(BudgetPosition position, ToLongFunction<LocalDate> cost) {
        DateRange days = position.inDollars()
                ? position.period()
                : position.period().within(new DateRange(LocalDate.EPOCH, today));
        Deque<GroupPage.ChartPoint> points = new ArrayDeque<>();
        long spent = position.spent();
        long step = days.length() / MOST_POINTS + 1;
        for (long count = days.length(); count > 0; count--) {
            LocalDate day = days.first().plusDays(count - 1);
            if (count % step == 0 || count == 1 || count == days.length() || day.equals(today)) {
                points.push(new GroupPage.ChartPoint(
                        day,
                        day.isAfter(today) ? null : Math.max(0, spent),
                        ExactMath.scale(position.budget(), count, days.length())));
            }
            spent -= day.isAfter(today) ? 0 : cost.applyAsLong(day);
        }
        return List.copyOf(points);
    }
}
