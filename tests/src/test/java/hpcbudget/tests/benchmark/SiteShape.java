package hpcbudget.tests.benchmark;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.ledger.BalanceUnit;
import hpcbudget.core.ledger.LedgerEntry;
import hpcbudget.core.metering.job.JobOwner;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One of the sites that {@link LargeSite} builds.
 *
 * @param members of each group
 * @param entries spread evenly over its years, with an order for every hundredth
 */
record SiteShape(int groups, int years, Policies policies, int members, int entries) {
    enum Policies {
        /** A third of the groups each have an allocation, a paced budget and a core limit. */
        MIXED,
        PACED,
        /** Each group has five funds, which begin one after another. In every tenth group they have a part for each user. */
        FUNDS
    }

    /** A thousand, unless {@code -Dgroups} asks for a smaller trial. */
    static int fullSize() {
        return Integer.getInteger("groups", 1000);
    }

    String yaml(LocalDate firstDay) {
        String common = """
                mode: enforce
                budgets: budgets.csv
                corePrice: {usdPerWeek: 16.8}
                costs: {costExplorer: {tag: Group}}
                cluster: {transport: ssm, cpusPerCore: 1}
                mail: {from: hpc@example.org, admin: admin@example.org}
                """;
        String paced = "paced: {start: %s, end: %s, renew: true, carry: all}\n"
                .formatted(firstDay, firstDay.plusMonths(9).minusDays(1));
        return common
                + switch (policies) {
                    case FUNDS -> "funds: funds.csv\n";
                    case PACED -> paced;
                    case MIXED ->
                        IntStream.range(0, groups)
                                .filter(group -> group % 3 == 0)
                                .mapToObj(group ->
                                        "  - {group: g%1$d, cores: 60, start: %2$s, end: 2026-12-31, owner: g%1$d@example.org}\n"
                                                .formatted(group, firstDay))
                                .collect(joining("", paced + "allocations:\n", ""));
                };
    }

    /** Each day, another group's budget is a dollar higher, and yesterday's goes back. Added groups come after the others. */
    String budgets(LocalDate today, int added) {
        long edited = today.toEpochDay() % (groups / 3) * 3 + 1;
        return IntStream.range(0, groups + added)
                .filter(group -> policies != Policies.MIXED || group % 3 > 0 || group >= groups)
                .mapToObj(group -> "g%1$d,%2$s,%3$s,g%1$d@example.org\n"
                        .formatted(
                                group,
                                policies == Policies.FUNDS && group < groups ? "" : group == edited ? "901" : "900",
                                group < groups
                                                && (policies == Policies.PACED
                                                        || (policies == Policies.MIXED && group % 3 == 1))
                                        ? "paced"
                                        : "core-limit"))
                .collect(joining("", "group,weeklyBudget,policy,owner\n", ""));
    }

    String funds(LocalDate firstDay) {
        return IntStream.range(0, 5 * groups)
                .mapToObj(row -> {
                    LocalDate start = firstDay.plusDays(60L * years * (row % 5));
                    return "f%d,g%d,%d,%s,%s,%s\n"
                            .formatted(
                                    row % 5,
                                    row / 5,
                                    12_000 * years,
                                    start,
                                    start.plusDays(years * 300L),
                                    row / 5 % 10 == 0 ? "" + 2000 * years : "");
                })
                .collect(joining("", "fund,group,amount,start,end,perUser\n", ""));
    }

    /** Adjustments of a dollar, to groups that have a balance in dollars. With funds, every other entry moves a dollar instead. */
    LedgerEntry entry(int index, LocalDate firstDay) {
        GroupName group =
                new GroupName("g" + (policies == Policies.MIXED ? index % (groups / 3) * 3 + 1 : index % groups));
        LocalDate day = firstDay.plusDays(index * (years * 365L - 3) / entries);
        Money dollar = Money.of("1");
        boolean move = policies == Policies.FUNDS && index / groups % 2 == 0;
        return new LedgerEntry(
                "entry-" + index,
                DateRange.startOf(day),
                "admin",
                "a reason of a usual length",
                move ? "move $1.00" : "adjust " + group + " by $1.00",
                List.of(new LedgerEntry.Posting(group, BalanceUnit.USD, move ? 0 : dollar.micros())),
                List.of(),
                move ? List.of(new LedgerEntry.Cost(group, day, JobOwner.NOBODY, dollar)) : List.of(),
                move ? new LedgerEntry.Move("f0", "f1", List.of()) : null,
                null);
    }
}
