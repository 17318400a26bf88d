package hpcbudget.core.app.service;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.app.Settings;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Dates;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.RowHistory;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.DailyBudgets;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.bill.UnallocatedCost;
import hpcbudget.core.metering.history.Departments;
import hpcbudget.core.metering.history.SpendHistory;
import hpcbudget.core.metering.job.JobDay;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.policy.PolicyStatus;
import hpcbudget.core.policy.corelimit.CoreLimit;
import hpcbudget.core.report.finance.SpendReport;
import hpcbudget.core.report.finance.Waits;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.store.DryRunSession;
import hpcbudget.core.store.StoreReader;
import java.time.LocalDate;
import java.time.Period;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A study of a live site, from its store alone: the whole weeks of its period, from a quarter up to a year. */
public final class SpendReportService {
    private static final int FEWEST_WEEKS = 13;
    private static final int MOST_WEEKS = 53;

    private final CycleStatus status;
    private final Spend spend;
    private final List<DateRange> weeks;
    private final Departments departments;
    private final DailyBudgets budgets;
    private final Map<String, LongStream.Builder> waits;

    private SpendReportService(Settings settings, StoreReader store, CycleStatus status) {
        LocalDate today = status.today();
        LocalDate wanted =
                DateRange.earlier(settings.horizon(today).first(), status.week().minusWeeks(FEWEST_WEEKS));
        DateRange days = new DateRange(
                DateRange.later(DateRange.mondayOf(wanted), status.week().minusWeeks(MOST_WEEKS)), today);
        this.status = status;
        this.spend = SpendHistory.read(new DryRunSession(store), settings.attribution(today), days)
                .spend();
        this.weeks = weeksSinceFirstSpend(spend, days.first(), status.week());
        this.departments = settings.departments(today);
        this.budgets = new DailyBudgets(RowHistory.read(store, BudgetRow.SHELF), days);
        this.waits = waits(store, new DateRange(today.minusDays(7), today));
        departments.rollUp(spend);
    }

    public static SpendReport of(Settings settings, StoreReader store, CycleStatus status) {
        return new SpendReportService(settings, store, status).study();
    }

    private SpendReport study() {
        List<SpendReport.Line> lines = status.groups().stream().map(this::line).toList();
        return new SpendReport(
                "HPC budgets",
                "As of " + status.today() + ", for " + Text.count(weeks.size(), "whole week")
                        + ". Waits are those of jobs that started in the last seven days.",
                weeks.stream().map(week -> Dates.brief(week.first())).toList(),
                List.of(new SpendReport.Run("This site", figures(lines), lines)));
    }

    private SpendReport.Line line(GroupStatus group) {
        GroupName name = group.group().name();
        return new SpendReport.Line(
                name.toString(),
                weeks.stream().map(week -> budgets.of(name, week, week)).toList(),
                weeks.stream().map(week -> spend.of(name, week)).toList(),
                group.standings().stream().map(PolicyStatus::outcome).collect(joining("; ")) + " (" + group.state()
                        + ")",
                Waits.of(waits.getOrDefault(group.group().account().name(), LongStream.builder())
                        .build()),
                concern(group),
                departments.isParent(name));
    }

    private List<LabelledValue> figures(List<SpendReport.Line> lines) {
        List<SpendReport.Line> summed =
                lines.stream().filter(SpendReport.Line::inTotals).toList();
        List<UnallocatedCost.Amount> leftovers = spend.leftovers(
                new DateRange(weeks.get(0).first(), status.week().minusDays(1)));
        List<LabelledValue> figures = new ArrayList<>(List.of(
                new LabelledValue("Groups", Integer.toString(lines.size())),
                new LabelledValue(
                        "Budget for these weeks",
                        Money.sum(summed.stream().map(SpendReport.Line::budgeted))
                                .toString()),
                new LabelledValue(
                        "Spent by groups",
                        Money.sum(summed.stream().map(SpendReport.Line::spent)).toString()),
                new LabelledValue(
                        "Charged to no group",
                        Money.sum(leftovers.stream().map(UnallocatedCost.Amount::cost))
                                .toString())));
        Stream.ofNullable(status.resize()).forEach(size -> figures.addAll(size.figures()));
        return figures;
    }

    /** The last whole week is among them even if nothing has been spent. */
    private static List<DateRange> weeksSinceFirstSpend(Spend spend, LocalDate firstMonday, LocalDate thisMonday) {
        return firstMonday
                .datesUntil(thisMonday, Period.ofWeeks(1))
                .map(monday -> new DateRange(monday, monday.plusDays(6)))
                .dropWhile(week ->
                        !spend.anyAttributed(week) && week.last().plusDays(1).isBefore(thisMonday))
                .toList();
    }

    private static Map<String, LongStream.Builder> waits(StoreReader store, DateRange days) {
        Map<String, LongStream.Builder> waits = new HashMap<>();
        JobDay.visit(store, days, charged -> {
            JobAttempt job = charged.attempt();
            if (job.submit() != JobAttempt.UNKNOWN && days.contains(JobAttempt.dayOf(job.began()))) {
                waits.computeIfAbsent(job.account(), unused -> LongStream.builder())
                        .add(job.began() - job.submit());
            }
        });
        return waits;
    }

    private static String concern(GroupStatus group) {
        return Stream.of(
                        Stream.ofNullable(group.coreLimit())
                                .filter(CoreLimit::overspent)
                                .map(limit -> "Over budget by " + limit.cost().minus(limit.budget()) + " last week"),
                        Stream.ofNullable(group.paced())
                                .flatMap(pace -> pace.runsOut().stream())
                                .map(day -> "Runs short on " + day),
                        Stream.ofNullable(group.allocation())
                                .filter(balance -> balance.balance().micros() <= 0)
                                .map(balance -> "Its allocation has nothing left"),
                        Stream.of(group.caveat()).filter(caveat -> !caveat.isEmpty()))
                .flatMap(concerns -> concerns)
                .collect(joining("; "));
    }
}
