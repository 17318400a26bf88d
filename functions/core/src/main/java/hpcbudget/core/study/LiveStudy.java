package hpcbudget.core.study;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.charging.JobAttempt;
import hpcbudget.core.corelimit.CoreLimit;
import hpcbudget.core.cost.Leftover;
import hpcbudget.core.cost.Spend;
import hpcbudget.core.department.Departments;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.mail.Part;
import hpcbudget.core.paced.DailyBudgets;
import hpcbudget.core.past.Past;
import hpcbudget.core.policy.Standing;
import hpcbudget.core.settings.Settings;
import hpcbudget.core.status.GroupStatus;
import hpcbudget.core.status.Status;
import hpcbudget.core.store.Draft;
import hpcbudget.core.store.Records;
import hpcbudget.core.terms.Register;
import hpcbudget.core.usage.JobFile;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.Dates;
import hpcbudget.core.value.GroupName;
import hpcbudget.core.value.Money;
import hpcbudget.core.value.Text;
import java.time.LocalDate;
import java.time.Period;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A study of a live site, from its store alone: the whole weeks of its period, from a quarter up to a year. */
public final class LiveStudy {
    private static final int FEWEST_WEEKS = 13;
    private static final int MOST_WEEKS = 53;

    private final Status status;
    private final Spend spend;
    private final List<DateRange> weeks;
    private final Departments departments;
    private final DailyBudgets budgets;
    private final Map<String, LongStream.Builder> waits;

    private LiveStudy(Settings settings, Records store, Status status) {
        LocalDate today = status.today();
        LocalDate wanted =
                DateRange.earlier(settings.horizon(today).first(), status.week().minusWeeks(FEWEST_WEEKS));
        DateRange days = new DateRange(
                DateRange.later(DateRange.mondayOf(wanted), status.week().minusWeeks(MOST_WEEKS)), today);
        this.status = status;
        this.spend =
                Past.read(new Draft(store), settings.attribution(today), days).spend();
        this.weeks = weeksSinceFirstSpend(spend, days.first(), status.week());
        this.departments = settings.departments(today);
        this.budgets = new DailyBudgets(Register.read(store, BudgetRow.SHELF), days);
        this.waits = waits(store, new DateRange(today.minusDays(7), today));
        departments.rollUp(spend);
    }

    public static Study of(Settings settings, Records store, Status status) {
        return new LiveStudy(settings, store, status).study();
    }

    private Study study() {
        List<Study.Line> lines = status.groups().stream().map(this::line).toList();
        return new Study(
                "HPC budgets",
                "As of " + status.today() + ", for " + Text.count(weeks.size(), "whole week")
                        + ". Waits are those of jobs that started in the last seven days.",
                weeks.stream().map(week -> Dates.brief(week.first())).toList(),
                List.of(new Study.Run("This site", figures(lines), lines)));
    }

    private Study.Line line(GroupStatus group) {
        GroupName name = group.group().name();
        return new Study.Line(
                name.toString(),
                weeks.stream().map(week -> budgets.of(name, week, week)).toList(),
                weeks.stream().map(week -> spend.of(name, week)).toList(),
                group.standings().stream().map(Standing::outcome).collect(joining("; ")) + " (" + group.state() + ")",
                Waits.of(waits.getOrDefault(group.group().account().name(), LongStream.builder())
                        .build()),
                concern(group),
                departments.isParent(name));
    }

    private List<Part.Figure> figures(List<Study.Line> lines) {
        List<Study.Line> summed = lines.stream().filter(Study.Line::inTotals).toList();
        List<Leftover.Amount> leftovers = spend.leftovers(
                new DateRange(weeks.get(0).first(), status.week().minusDays(1)));
        List<Part.Figure> figures = new ArrayList<>(List.of(
                new Part.Figure("Groups", Integer.toString(lines.size())),
                new Part.Figure(
                        "Budget for these weeks",
                        Money.sum(summed.stream().map(Study.Line::budgeted)).toString()),
                new Part.Figure(
                        "Spent by groups",
                        Money.sum(summed.stream().map(Study.Line::spent)).toString()),
                new Part.Figure(
                        "Charged to no group",
                        Money.sum(leftovers.stream().map(Leftover.Amount::cost)).toString())));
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

    private static Map<String, LongStream.Builder> waits(Records store, DateRange days) {
        Map<String, LongStream.Builder> waits = new HashMap<>();
        JobFile.visit(store, days, charged -> {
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
