package hpcbudget.tests.benchmark;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.ledger.BalanceUnit;
import hpcbudget.core.ledger.LedgerEntry;
import hpcbudget.core.metering.job.JobOwner;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One of the sites that {@link LargeSite} builds.
 *
 * @param policies the groups take these in turn
 * @param members of each group
 * @param jobsPerWeek of each group, in the busy days
 * @param entries spread evenly over its history, with an order for every hundredth
 */
record SiteShape(
        int groups, int months, List<Policy> policies, int members, int jobsPerWeek, int entries, Features features) {
    enum Features {
        POLICIES_ALONE,
        /** Also the meter, the portal, a sheet of members, departments, user limits and auto-resize. */
        ALL_OF_ONE_CLUSTER,
        /** Also a cluster on premises, which runs a tenth as many jobs of every group, and reserves. */
        ALL_OF_TWO_CLUSTERS
    }

    enum Policy {
        ALLOCATION,
        PACED,
        CORE_LIMIT,
        /** Five funds, which begin one after another. In every tenth such group they have a part for each user. */
        FUNDS
    }

    static final List<Policy> WITHOUT_FUNDS = List.of(Policy.ALLOCATION, Policy.PACED, Policy.CORE_LIMIT);

    private static final int GROUPS_IN_A_DEPARTMENT = 100;

    /** A thousand, unless {@code -Dgroups} asks for a smaller trial. */
    static int fullSize() {
        return Integer.getInteger("groups", 1000);
    }

    boolean everything() {
        return features != Features.POLICIES_ALONE;
    }

    boolean reserves() {
        return features == Features.ALL_OF_TWO_CLUSTERS;
    }

    int departments() {
        return everything() ? groups / GROUPS_IN_A_DEPARTMENT : 0;
    }

    /** Each account's parent in Slurm, with the account of one group that is yet to be added. */
    Map<String, String> accounts() {
        Map<String, String> parents = new HashMap<>();
        IntStream.rangeClosed(0, groups)
                .forEach(group -> parents.put("g" + group, departmentOf(group).orElse("root")));
        IntStream.range(0, departments()).forEach(department -> parents.put("d" + department, "root"));
        return parents;
    }

    String yaml(LocalDate firstDay) {
        StringBuilder yaml = new StringBuilder("""
                mode: enforce
                budgets: budgets.csv
                corePrice: {usdPerWeek: 16.8}
                costs: {costExplorer: {tag: Group}}
                mail: {from: hpc@example.org, admin: admin@example.org}
                """);
        yaml.append(
                switch (features) {
                    case POLICIES_ALONE -> "cluster: {transport: ssm, cpusPerCore: 1}\n";
                    case ALL_OF_ONE_CLUSTER -> """
                        cluster: {transport: ssm, cpusPerCore: 1}
                        resize: {partitions: [main], maxWorkers: 360}
                        """;
                    case ALL_OF_TWO_CLUSTERS -> """
                        clusters:
                          - {name: cloud, transport: ssm, cpusPerCore: 1, resize: {partitions: [main], maxWorkers: 360}}
                          - {name: campus, kind: slurm, transport: ssm, cpusPerCore: 1, usdPerUnit: 0.02}
                        """;
                });
        if (policies.contains(Policy.FUNDS)) {
            yaml.append("funds: funds.csv\n");
        }
        if (policies.contains(Policy.PACED)) {
            yaml.append("paced: {start: %s, end: %s, renew: true, carry: all, reserve: %s}\n"
                    .formatted(firstDay, firstDay.plusMonths(9).minusDays(1), reserves()));
        }
        if (policies.contains(Policy.ALLOCATION)) {
            yaml.append("allocations:\n");
            under(Policy.ALLOCATION)
                    .forEach(group -> yaml.append(
                            "  - {group: g%1$d, cores: 60, start: %2$s, end: 2026-12-31, owner: g%1$d@example.org}\n"
                                    .formatted(group, firstDay)));
        }
        if (everything()) {
            yaml.append("""
                    members: members.csv
                    portal: {finance: [finance@example.org]}
                    userLimits: [{group: g2, user: u2-0, maxCores: 16}]
                    machines: {ec2: {}}
                    """);
        }
        return yaml.toString();
    }

    /** Each day, another paced group's budget is a dollar higher, and yesterday's goes back. */
    int raisedOn(LocalDate day) {
        return Math.floorMod(day.toEpochDay(), groups / policies.size()) * policies.size()
                + Math.max(0, policies.indexOf(Policy.PACED));
    }

    /** Added groups come after the others. */
    String budgets(IntPredicate raised, int added) {
        Stream<String> own = IntStream.range(0, groups + added)
                .filter(group -> policy(group) != Policy.ALLOCATION)
                .mapToObj(group -> String.join(
                        ",",
                        "g" + group,
                        policy(group) == Policy.FUNDS ? "" : raised.test(group) ? "901" : "900",
                        policy(group) == Policy.PACED ? "paced" : "core-limit",
                        "g" + group + "@example.org",
                        departmentOf(group).orElse("")));
        return Stream.concat(
                        own,
                        IntStream.range(0, departments())
                                .mapToObj(department ->
                                        "d%1$d,90000,core-limit,d%1$d@example.org,".formatted(department)))
                .collect(joining("\n", "group,weeklyBudget,policy,owner,parent\n", "\n"));
    }

    String funds(LocalDate firstDay) {
        StringBuilder sheet = new StringBuilder("fund,group,amount,start,end,perUser\n");
        under(Policy.FUNDS).forEach(group -> {
            for (int fund = 0; fund < 5; fund++) {
                LocalDate start = firstDay.plusDays(5L * months * fund);
                sheet.append("f%d,g%d,%d,%s,%s,%s\n"
                        .formatted(
                                fund,
                                group,
                                1000 * months,
                                start,
                                start.plusDays(25L * months),
                                group / policies.size() % 10 == 0 ? "" + 200 * months : ""));
            }
        });
        return sheet.toString();
    }

    String memberSheet() {
        return IntStream.range(0, groups * members)
                .mapToObj(index ->
                        "u%1$d-%2$d,g%1$d,u%1$d-%2$d@example.org\n".formatted(index / members, index % members))
                .collect(joining("", "user,group,email\n", ""));
    }

    /** Adjustments of a dollar, to the groups that have a balance in dollars. With funds, every other entry moves a dollar instead. */
    List<LedgerEntry> ledger(LocalDate firstDay) {
        int[] inDollars =
                IntStream.concat(under(Policy.PACED), under(Policy.FUNDS)).toArray();
        return IntStream.range(0, entries)
                .mapToObj(index -> {
                    int group = inDollars[index % inDollars.length];
                    return entry(
                            "entry-" + index,
                            new GroupName("g" + group),
                            firstDay.plusDays(index * (months * 30L - 3) / entries),
                            policy(group) == Policy.FUNDS && index / inDollars.length % 2 == 0);
                })
                .toList();
    }

    private static LedgerEntry entry(String id, GroupName group, LocalDate day, boolean move) {
        Money dollar = Money.of("1");
        return new LedgerEntry(
                id,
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

    private Policy policy(int group) {
        return group < groups ? policies.get(group % policies.size()) : Policy.CORE_LIMIT;
    }

    private IntStream under(Policy policy) {
        return IntStream.range(0, groups).filter(group -> policy(group) == policy);
    }

    private Optional<String> departmentOf(int group) {
        return Optional.of(group / GROUPS_IN_A_DEPARTMENT)
                .filter(department -> department < departments() && policy(group) != Policy.ALLOCATION)
                .map(department -> "d" + department);
    }
}
