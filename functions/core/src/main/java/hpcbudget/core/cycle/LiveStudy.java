package hpcbudget.core.cycle;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.charging.JobAttempt;
import hpcbudget.core.corelimit.CoreLimit;
import hpcbudget.core.cost.Leftover;
import hpcbudget.core.cost.Spend;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.mail.Part;
import hpcbudget.core.paced.DailyBudgets;
import hpcbudget.core.past.Past;
import hpcbudget.core.status.GroupStatus;
import hpcbudget.core.status.Status;
import hpcbudget.core.store.Draft;
import hpcbudget.core.store.Records;
import hpcbudget.core.study.Study;
import hpcbudget.core.study.Waits;
import hpcbudget.core.terms.Terms;
import hpcbudget.core.usage.JobFile;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.Money;
import hpcbudget.core.value.Text;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A study of a live site, from its store alone: the whole weeks of its period, from a quarter up to a year. */
public final class LiveStudy {
    private static final int FEWEST_WEEKS = 13;
    private static final int MOST_WEEKS = 53;
    private static final DateTimeFormatter LABEL = DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH);

    private LiveStudy() {}

    public static Study of(Settings settings, Records store, Status status) {
        LocalDate wanted = DateRange.earlier(
                settings.horizon(status.today()).first(), status.week().minusWeeks(FEWEST_WEEKS));
        LocalDate first =
                DateRange.later(DateRange.mondayOf(wanted), status.week().minusWeeks(MOST_WEEKS));
        DateRange days = new DateRange(first, status.today());
        Spend spend = Past.read(new Draft(store), settings.attribution(status.today()), days)
                .spend();
        List<DateRange> weeks = Stream.iterate(
                        first.plusWeeks(1), monday -> !monday.isAfter(status.week()), monday -> monday.plusWeeks(1))
                .map(DateRange::sevenDaysBefore)
                .dropWhile(week ->
                        !spend.anyAttributed(week) && week.last().plusDays(1).isBefore(status.week()))
                .toList();
        Departments departments = new Departments(settings.budgets(), settings.roster(status.today()), status.today());
        departments.rollUp(spend);
        DailyBudgets budgets = new DailyBudgets(Terms.read(store, BudgetRow.SHELF), days);
        Map<String, LongStream.Builder> waits =
                waits(store, new DateRange(status.today().minusDays(7), status.today()));
        List<Study.Line> lines = status.groups().stream()
                .map(group -> new Study.Line(
                        group.group().name().toString(),
                        weeks.stream()
                                .map(week -> budgets.of(group.group().name(), week, week))
                                .toList(),
                        weeks.stream()
                                .map(week -> spend.of(group.group().name(), week))
                                .toList(),
                        limit(group),
                        Waits.of(waits.getOrDefault(group.group().account().name(), LongStream.builder())
                                .build()),
                        concern(group),
                        departments.isParent(group.group().name())))
                .toList();
        List<Part.Figure> figures = List.of(
                new Part.Figure("Groups", Integer.toString(lines.size())),
                new Part.Figure(
                        "Budget for these weeks",
                        lines.stream()
                                .filter(Study.Line::inTotals)
                                .map(Study.Line::budgeted)
                                .reduce(Money.ZERO, Money::plus)
                                .toString()),
                new Part.Figure(
                        "Spent by groups",
                        lines.stream()
                                .filter(Study.Line::inTotals)
                                .map(Study.Line::spent)
                                .reduce(Money.ZERO, Money::plus)
                                .toString()),
                new Part.Figure(
                        "Charged to no group",
                        spend
                                .leftovers(new DateRange(
                                        weeks.get(0).first(), status.week().minusDays(1)))
                                .stream()
                                .map(Leftover.Amount::cost)
                                .reduce(Money.ZERO, Money::plus)
                                .toString()));
        return new Study(
                "HPC budgets",
                "As of " + status.today() + ", for " + Text.count(weeks.size(), "whole week")
                        + ". Waits are those of jobs that started in the last seven days.",
                weeks.stream().map(week -> LABEL.format(week.first())).toList(),
                List.of(new Study.Run(
                        "This site",
                        Stream.concat(
                                        figures.stream(),
                                        Stream.ofNullable(status.resize()).flatMap(size -> size.figures().stream()))
                                .toList(),
                        lines)));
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

    private static String limit(GroupStatus group) {
        return group.standings().stream()
                        .map(standing -> standing instanceof CoreLimit weekly
                                ? weekly.limit().toString()
                                : standing.summary())
                        .collect(joining("; "))
                + " (" + group.state() + ")";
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
