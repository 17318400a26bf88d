package hpcbudget.cli.replay;

import static java.util.Comparator.comparingLong;

import hpcbudget.core.app.Settings;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.RowVersions;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.Budget;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.group.Mode;
import hpcbudget.core.group.PolicyType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The groups of a replay, their budgets and their jobs. The first submission is moved to the start of a Monday.
 *
 * @param reference the price of a core for a week that policies are told
 * @param realPrice what one really costs; a service unit is an hour of that
 * @param leftOut how many of the trace's groups have no budget, or one that buys less than a core
 * @param machineCores the size of the machines, if they are billed whole; they are all alike, so rates do not apply
 */
public record Scenario(
        List<Member> members, int weeks, Money reference, Money realPrice, int leftOut, OptionalInt machineCores) {
    static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 1);

    private static final long WEEK_SECONDS = 7 * 86_400L;

    /** A group, and its jobs in the order of their submission. */
    record Member(String label, BudgetRow row, List<TraceJob> jobs, Money demand) {
        Money weeklyBudget() {
            return row.group().budget().perWeek();
        }
    }

    /** With a share, each group's budget is that share of what all its jobs cost. Without one, it is the site's own. */
    public static Scenario of(
            Trace trace,
            Settings settings,
            LocalDate today,
            Optional<BigDecimal> share,
            BigDecimal priceFactor,
            OptionalInt machineCores) {
        long firstSubmission = trace.submissions().getMin();
        int weeks = trace.weeks();
        Money reference = settings.corePrice().perWeekOrReference();
        Money real = Money.of(reference.dollars().multiply(priceFactor));
        GroupDirectory directory = settings.directory(today);
        Map<String, BudgetRow> rows = RowVersions.fixed(settings.budgets()).inForce(today);
        List<Member> members = new ArrayList<>();
        trace.byAccount().forEach((account, traced) -> {
            List<TraceJob> jobs = shifted(
                    machineCores.isEmpty()
                            ? traced
                            : traced.stream().map(TraceJob::byTheCore).toList(),
                    firstSubmission);
            Money demand = demand(jobs, real, machineCores);
            Optional<BudgetRow> own = directory
                    .withAccount(account)
                    .map(group -> rows.get(group.name().folded()));
            Optional<Money> weekly = share.isPresent()
                    ? share.map(part ->
                                    Money.of(demand.dollars().multiply(part)).scaled(1, weeks))
                            .filter(budget -> !real.exceeds(budget))
                    : own.map(row -> row.group().budget().perWeek());
            weekly.map(budget -> row("g" + members.size(), budget, own))
                    .ifPresent(row -> members.add(new Member(directory.nameOf(account), row, jobs, demand)));
        });
        if (members.isEmpty()) {
            throw new BadInputException(
                    share.isPresent()
                            ? "no group's weekly budget would buy a core; raise --budget-share"
                            : "none of the trace's accounts is on a budget sheet; give --config, or --budget-share");
        }
        return new Scenario(members, weeks, reference, real, trace.byAccount().size() - members.size(), machineCores);
    }

    /** Of the site's own row, only the cap on cores carries over. */
    private static BudgetRow row(String name, Money weeklyBudget, Optional<BudgetRow> own) {
        Group group = new Group(
                new GroupName(name),
                new AccountName(name),
                List.of(),
                Mode.ENFORCE,
                Budget.weekly(weeklyBudget),
                PolicyType.NONE,
                null,
                "");
        return new BudgetRow(
                group, null, null, null, own.map(BudgetRow::maxCores).orElse(null), null, null);
    }

    /** What the jobs cost with no limit. */
    private static Money demand(List<TraceJob> jobs, Money coreWeek, OptionalInt machineCores) {
        if (machineCores.isEmpty()) {
            return coreWeek.scaled(
                    jobs.stream().map(TraceJob::units).reduce(ServiceUnits.ZERO, ServiceUnits::plus),
                    ServiceUnits.CORE_WEEK);
        }
        SimulatedAccount unlimited = new SimulatedAccount(jobs, machineCores);
        unlimited.runOut();
        return coreWeek.times(machineCores.getAsInt()).scaled(unlimited.machineSeconds(), WEEK_SECONDS);
    }

    /** What machines really cost for that long. */
    Money machineCost(long seconds) {
        return realPrice.times(machineCores.orElseThrow()).scaled(seconds, WEEK_SECONDS);
    }

    DateRange period() {
        return new DateRange(FIRST_DAY, FIRST_DAY.plusWeeks(weeks).minusDays(1));
    }

    static List<TraceJob> shifted(List<TraceJob> jobs, long origin) {
        return jobs.stream()
                .sorted(comparingLong(TraceJob::submit))
                .map(job -> new TraceJob(
                        job.submit() - origin,
                        job.runTime(),
                        job.timeLimit(),
                        job.cpus(),
                        job.perHour(),
                        job.weightedPerHour()))
                .toList();
    }
}
