package hpcbudget.core.app.service;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Dates;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.DailyBudgets;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.group.WeeklyBudgets;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.bill.SpentSoFar;
import hpcbudget.core.metering.bill.UnallocatedCost;
import hpcbudget.core.metering.history.Departments;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.policy.PolicyStatus;
import hpcbudget.core.policy.corelimit.CoreLimit;
import hpcbudget.core.report.finance.SpendReport;
import hpcbudget.core.report.finance.Waits;
import hpcbudget.core.report.finance.WasteReport;
import hpcbudget.core.report.finance.WeekOfGroup;
import hpcbudget.core.report.status.ClusterParts;
import hpcbudget.core.report.status.ClusterStatus;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.GroupSummary;
import java.time.LocalDate;
import java.time.Period;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
    private final WeeklyBudgets budgets;
    private final Map<String, LongStream.Builder> waits;
    private final List<LabelledValue> ofMeter;

    private SpendReportService(Settings settings, Repositories store, CycleStatus status) {
        LocalDate today = status.today();
        LocalDate wanted =
                DateRange.earlier(settings.horizon(today).first(), status.week().minusWeeks(FEWEST_WEEKS));
        DateRange days = new DateRange(
                DateRange.later(DateRange.mondayOf(wanted), status.week().minusWeeks(MOST_WEEKS)), today);
        this.status = status;
        this.spend =
                store.dryRun().history().read(settings.attribution(today), days).spend();
        this.weeks = weeksSinceFirstSpend(spend, days.first(), status.week());
        this.departments = settings.departments(today);
        this.budgets = new WeeklyBudgets(
                new DailyBudgets(store.budgets().read(), days), store.orders().activeOn(today));
        this.waits = waits(store, new DateRange(today.minusDays(7), today));
        this.ofMeter = settings.meter().isEmpty()
                ? List.of()
                : meterFigures(
                        spend, status.directory(), new DateRange(weeks.get(0).first(), today), settings, store);
        departments.rollUp(spend);
    }

    /** Unlike the others, these reach up to today. They are taken before departments count their children's spend again. */
    private static List<LabelledValue> meterFigures(
            Spend spend, GroupDirectory directory, DateRange days, Settings settings, Repositories store) {

        SpentSoFar spent = directory.groups().stream()
                .flatMap(group -> spend.soFar(group.name(), days).stream())
                .reduce(SpentSoFar.NONE, SpentSoFar::plus);
        WasteReport waste = WasteService.of(settings, store, directory, WasteService.lately(days.last()));
        return Stream.concat(
                        Stream.of(
                                new LabelledValue("Spent by groups, with this week", spent.toString()),
                                new LabelledValue(
                                        "Wasted in the last 30 days",
                                        waste.total().wasted() + " of "
                                                + waste.total().total() + " metered")),
                        waste
                                .advice()
                                .map(advice -> new LabelledValue("What would save most", advice.sentence()))
                                .stream())
                .toList();
    }

    public static SpendReport of(Settings settings, Repositories store, CycleStatus status) {
        return new SpendReportService(settings, store, status).report();
    }

    /** The same weeks, one line for each group in each. */
    static List<WeekOfGroup> weekByWeek(Settings settings, Repositories store, CycleStatus status) {
        SpendReportService report = new SpendReportService(settings, store, status);
        return report.weeks.stream()
                .flatMap(week -> status.groups().stream()
                        .map(GroupStatus::group)
                        .map(group -> new WeekOfGroup(
                                week.first(),
                                group,
                                report.spend.of(group.name(), week),
                                report.budgets.of(group, week),
                                report.budgets.orders().frozenDuring(group, week))))
                .toList();
    }

    private SpendReport report() {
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
                weeks.stream().map(week -> budgets.of(group.group(), week)).toList(),
                weeks.stream().map(week -> spend.of(name, week)).toList(),
                group.statuses().stream()
                                .filter(each -> each.stopsGroup() == group.stopped())
                                .map(PolicyStatus::outcome)
                                .filter(words -> !words.isEmpty())
                                .collect(joining("; "))
                        + " (" + group.state() + ")",
                Waits.of(waits.getOrDefault(group.group().account().name(), LongStream.builder())
                        .build()),
                concern(group),
                departments.isParent(name),
                group.summary()
                        .map(GroupSummary::position)
                        .filter(position -> group.under(CoreLimit.class).isEmpty()));
    }

    private List<LabelledValue> figures(List<SpendReport.Line> lines) {
        List<SpendReport.Line> summed =
                lines.stream().filter(SpendReport.Line::inTotals).toList();
        List<UnallocatedCost.Amount> unallocated = spend.unallocated(
                new DateRange(weeks.get(0).first(), status.week().minusDays(1)));
        List<LabelledValue> figures = new ArrayList<>(List.of(
                new LabelledValue("Groups", Integer.toString(lines.size())),
                new LabelledValue(
                        "Budget for these weeks", cappedByDepartments(summed).toString()),
                new LabelledValue(
                        "Spent against it",
                        Money.sum(summed.stream()
                                        .filter(line -> !line.budgeted().isZero())
                                        .map(SpendReport.Line::spent))
                                .toString()),
                new LabelledValue(
                        "Spent by groups",
                        Money.sum(summed.stream().map(SpendReport.Line::spent)).toString()),
                new LabelledValue(
                        "Charged to no group",
                        Money.sum(unallocated.stream().map(UnallocatedCost.Amount::cost))
                                .toString())));
        figures.addAll(ofMeter);
        Stream.ofNullable(status.resize()).forEach(size -> figures.addAll(size.figures()));
        for (ClusterStatus cluster : status.clusters()) {
            figures.add(new LabelledValue(
                    "Cluster " + cluster.name(),
                    cluster.state() + "; " + usedOn(cluster.name()) + " units used this month"));
        }
        return figures;
    }

    private ServiceUnits usedOn(String cluster) {
        return status.groups().stream()
                .filter(group -> !departments.isParent(group.group().name()))
                .flatMap(group -> group.under(ClusterParts.class).flatMap(parts -> parts.of(cluster)).stream())
                .map(ClusterParts.Part::used)
                .reduce(ServiceUnits.ZERO, ServiceUnits::plus);
    }

    /** A department's groups cannot have more together than it has. */
    private Money cappedByDepartments(List<SpendReport.Line> lines) {
        GroupDirectory groups = status.directory();
        Map<Optional<Group>, Money> sums = lines.stream()
                .collect(toMap(
                        line -> groups.named(line.name()).flatMap(departments::parentOf),
                        SpendReport.Line::budgeted,
                        Money::plus));
        return Money.sum(sums.entrySet().stream()
                .map(sum -> sum.getKey()
                        .map(parent -> Money.sum(weeks.stream().map(week -> budgets.of(parent, week))))
                        .filter(sum.getValue()::exceeds)
                        .orElse(sum.getValue())));
    }

    /** The last whole week is among them even if nothing has been spent. */
    private static List<DateRange> weeksSinceFirstSpend(Spend spend, LocalDate firstMonday, LocalDate thisMonday) {
        return firstMonday
                .datesUntil(thisMonday, Period.ofWeeks(1))
                .map(DateRange::sevenDaysFrom)
                .dropWhile(
                        week -> !spend.anySpent(week) && week.last().plusDays(1).isBefore(thisMonday))
                .toList();
    }

    private static Map<String, LongStream.Builder> waits(Repositories store, DateRange days) {
        Map<String, LongStream.Builder> waits = new HashMap<>();
        store.jobs().visit(days, charged -> {
            JobAttempt job = charged.attempt();
            if (job.submit() != JobAttempt.UNKNOWN && days.contains(DateRange.dayOf(job.began()))) {
                waits.computeIfAbsent(job.account(), unused -> LongStream.builder())
                        .add(job.began() - job.submit());
            }
        });
        return waits;
    }

    private static String concern(GroupStatus group) {
        return Stream.concat(
                        group.statuses().stream().flatMap(status -> status.concern().stream()),
                        Stream.of(group.caveat()).filter(caveat -> !caveat.isEmpty()))
                .collect(joining("; "));
    }
}
