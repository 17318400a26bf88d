package hpcbudget.tests.simulation;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.app.cycle.Trigger;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.group.AdminOrder;
import hpcbudget.core.ledger.BalanceUnit;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** One invented site's year: its jobs, its true bill, and what its people do. Faults change none of it. */
final class World implements SimulatedHeadNode.Workload {
    static final LocalDate FIRST_DAY = LocalDate.of(2025, 1, 1);
    static final LocalDate LAST_DAY = LocalDate.of(2025, 12, 31);
    static final LocalDate HALF_YEAR = LocalDate.of(2025, 6, 30);
    static final long MILLION = 1_000_000;

    static final List<String> WEEKLY = List.of("science", "geo", "bio", "math");
    static final List<String> PACED = List.of("chem", "phys");
    static final String FUNDED = "eco";
    static final Map<String, LocalDate> ALLOCATION_ENDS = Map.of("astro", LocalDate.of(2025, 11, 30), "math", LAST_DAY);
    static final List<String> RUNNING_JOBS = List.of("geo", "bio", "math", "chem", "phys", "astro", FUNDED);
    static final Map<String, String> PARENTS = Map.of(
            "science", "root", "geo", "science", "bio", "science", "math", "root", "chem", "root", "phys", "root",
            "astro", "root", FUNDED, "root");
    static final Map<String, String> SITES_OWN_LIMITS =
            Map.of("account_cpus geo", "500", "account_cpus chem", "400", "account_cpu_minutes astro", "123456");

    /** A row of the sheet of funds, in dollars. A part for each user of zero is none. */
    record Grant(String name, long amount, LocalDate start, LocalDate end, long perUser) {}

    /** Something that happens at a time. */
    sealed interface Happening {
        Instant at();
    }

    record Event(Instant at, Trigger.Scope scope) implements Happening {}

    /** A dated row, which may reach back: a weekly budget in dollars, or an allocation's cores. */
    record Edit(Instant at, String group, boolean ofCores, LocalDate from, long amount) implements Happening {}

    /** An adjustment, or if there is a giver a transfer. */
    record Posting(Instant at, String id, BalanceUnit unit, Optional<String> giver, String taker, long micros)
            implements Happening {}

    record Command(Instant at, AdminOrder.Kind kind, String group, long dollars, LocalDate until)
            implements Happening {}

    final List<Happening> timeline = new ArrayList<>();
    final List<Edit> edits = new ArrayList<>();
    final Map<String, List<Job>> jobs = new TreeMap<>();

    private final Map<String, Long> microsPerCoreHour = new HashMap<>();
    private final Random random;

    World(long seed) {
        random = new Random(seed);
        RUNNING_JOBS.forEach(this::inventJobs);
        inventFlood(RUNNING_JOBS.get(random.nextInt(RUNNING_JOBS.size())));
        for (LocalDate day : new DateRange(FIRST_DAY.plusDays(9), LAST_DAY.minusDays(4)).days()) {
            Instant morning = DateRange.startOf(day).plusSeconds(random.nextInt(8 * 3600));
            if (random.nextInt(7) == 0) {
                timeline.add(inventAct(morning));
            }
            if (random.nextBoolean()) {
                timeline.add(new Event(
                        morning.plusSeconds(1 + random.nextInt(15 * 3600)),
                        random.nextInt(8) == 0 ? Trigger.Scope.RESIZE : Trigger.Scope.ALL));
            }
        }
    }

    @Override
    public Stream<Job> between(long from, long to) {
        return jobs.values().stream().flatMap(List::stream).filter(job -> job.start() <= to && job.end() >= from);
    }

    /** It forgets after two weeks, as Slurm's decay does gradually. */
    @Override
    public long countedMinutes(String account, long now) {
        return jobs.getOrDefault(account, List.of()).stream()
                        .mapToLong(job -> job.cpuSeconds(now - 14 * 86_400, now))
                        .sum()
                / 60;
    }

    /** For each day of the year, the millionths of a core-hour that a group has used by a time. */
    long[] usage(String group, Instant by) {
        long origin = DateRange.startOf(FIRST_DAY).getEpochSecond();
        long[] days = new long[400];
        for (Job job : jobs.get(group)) {
            for (int day = (int) ((job.start() - origin) / 86_400); origin + day * 86_400L < job.end(); day++) {
                days[day] += job.cpuSeconds(
                                origin + day * 86_400L, Math.min(by.getEpochSecond(), origin + (day + 1) * 86_400L))
                        * MILLION
                        / 3600;
            }
        }
        return days;
    }

    long[] finalBill(String group) {
        return LongStream.of(usage(group, Instant.MAX))
                .map(used -> used * microsPerCoreHour.get(group) / MILLION)
                .toArray();
    }

    /** The rows that the configuration has after that many edits, the undated ones first. */
    Stream<Edit> rows(int version) {
        Stream<Edit> budgets = Stream.concat(WEEKLY.stream(), PACED.stream())
                .map(group -> new Edit(Instant.MIN, group, false, LocalDate.MIN, group.equals("science") ? 910 : 490));
        Stream<Edit> allocations =
                Stream.of("astro", "math").map(group -> new Edit(Instant.MIN, group, true, LocalDate.MIN, 30));
        return Stream.of(budgets, allocations, edits.stream().limit(version)).flatMap(rows -> rows);
    }

    String sheet(int version) {
        return rows(version)
                .filter(row -> !row.ofCores())
                .map(row -> String.join(
                        ",",
                        row.group(),
                        "" + row.amount(),
                        PACED.contains(row.group()) ? "paced" : "core-limit",
                        row.group() + "@example.org",
                        PARENTS.get(row.group()).replace("root", ""),
                        row.from().equals(LocalDate.MIN) ? "" : row.from().toString()))
                .collect(joining(
                        "\n",
                        "group,weeklyBudget,policy,owner,parent,from\n",
                        "\n" + FUNDED + ",,,eco@example.org,,\n"));
    }

    /** In the order in which they end. Two overlap, and a gap follows. Each edit of the configuration extends the first, even once it has lapsed. */
    List<Grant> grants(int version) {
        return List.of(
                new Grant(
                        "pilot",
                        4000,
                        FIRST_DAY.plusDays(5),
                        LocalDate.of(2025, 3, 10).plusDays(3L * version),
                        0),
                new Grant("course", 9000, LocalDate.of(2025, 2, 1), LocalDate.of(2025, 7, 31), 5000),
                new Grant("main", 6000, LocalDate.of(2025, 9, 1), LAST_DAY, 0));
    }

    String funds(int version) {
        return grants(version).stream()
                .map(grant -> String.join(
                        ",",
                        grant.name(),
                        FUNDED,
                        "" + grant.amount(),
                        "" + grant.start(),
                        "" + grant.end(),
                        grant.perUser() == 0 ? "" : "" + grant.perUser()))
                .collect(joining("\n", "fund,group,amount,start,end,perUser\n", "\n"));
    }

    String yaml(int version) {
        return """
                mode: enforce
                budgets: budgets.csv
                funds: funds.csv
                corePrice: {usdPerWeek: 16.8}
                costs: {costExplorer: {tag: Group}}
                cluster: {transport: ssm, cpusPerCore: 1}
                mail: {from: hpc@example.org, admin: admin@example.org}
                paced: {start: 2025-01-01, end: 2025-06-30, renew: true, carry: all}
                userLimits: [{group: geo, user: ana, maxCores: 16}]
                resize: {partitions: [main], maxWorkers: 360}
                allocationRules: {refundNodeFailures: true}
                allocations:
                """
                + rows(version)
                        .filter(Edit::ofCores)
                        .map(row -> "  - {group: " + row.group() + ", cores: " + row.amount()
                                + ", burst: 2, start: 2025-01-01, end: " + ALLOCATION_ENDS.get(row.group())
                                + (row.from().equals(LocalDate.MIN) ? "" : ", from: " + row.from()) + "}\n")
                        .collect(joining());
    }

    /** Busy and quiet months alternate, so that balances both run out and lapse. CPUs come in nines, which makes every charge a whole number of millionths. */
    private void inventJobs(String group) {
        microsPerCoreHour.put(group, 60_000L + random.nextInt(80_000));
        int[] busy = random.ints(12, 1, 14).toArray();
        List<Job> own = new ArrayList<>();
        for (LocalDate day : new DateRange(FIRST_DAY, LAST_DAY).days()) {
            long start = DateRange.startOf(day).getEpochSecond() + random.nextInt(86_400);
            long seconds = 600L + random.nextInt(random.nextInt(60) == 0 ? 9 * 86_400 : 36 * 3600);
            own.add(new Job(
                    jobs.size() * 1000L + own.size(),
                    group,
                    9 * (1 + random.nextInt(Math.min(8, busy[day.getMonthValue() - 1]))),
                    start,
                    start + seconds,
                    random.nextInt(25) == 0));
        }
        jobs.put(group, own);
    }

    /** One day has enough short jobs for its record to be split, and a long one that keeps that record changing. */
    private void inventFlood(String group) {
        long midnight =
                DateRange.startOf(FIRST_DAY.plusDays(20 + random.nextInt(280))).getEpochSecond();
        for (int index = 0; index < 2_100; index++) {
            long start = midnight + random.nextInt(86_400);
            long seconds = index == 0 ? 20 * 86_400 : 1 + random.nextInt(300);
            jobs.get(group).add(new Job(100_000 + index, group, 9, start, start + seconds, index % 500 == 1));
        }
    }

    private Happening inventAct(Instant at) {
        LocalDate day = DateRange.dayOf(at);
        boolean inUnits = random.nextBoolean();
        List<String> pair = inUnits ? List.of("astro", "math") : PACED;
        int side = random.nextInt(2);
        String id = "entry-" + timeline.size();
        BalanceUnit unit = inUnits ? BalanceUnit.UNITS : BalanceUnit.USD;
        return switch (random.nextInt(7)) {
            case 0 ->
                new Posting(
                        at,
                        id,
                        unit,
                        Optional.empty(),
                        inUnits || random.nextBoolean() ? pair.get(side) : FUNDED,
                        (random.nextInt(2000) - 500) * MILLION + 1);
            case 1 ->
                new Posting(
                        at,
                        id,
                        unit,
                        Optional.of(pair.get(1 - side)),
                        pair.get(side),
                        (1 + random.nextInt(500)) * MILLION);
            case 2 -> new Command(at, AdminOrder.Kind.FREEZE, pair.get(side), 0, day);
            case 3, 4 -> new Command(at, AdminOrder.Kind.UNFREEZE, pair.get(side), 0, day);
            case 5 ->
                new Command(
                        at,
                        AdminOrder.Kind.BOOST,
                        WEEKLY.get(random.nextInt(4)),
                        2000,
                        day.plusDays(random.nextInt(10)));
            default ->
                inventEdit(
                        at,
                        inUnits,
                        inUnits
                                ? pair.get(side)
                                : List.of("geo", "science", "chem", "phys").get(random.nextInt(4)));
        };
    }

    private Edit inventEdit(Instant at, boolean ofCores, String group) {
        LocalDate from = Stream.generate(() -> DateRange.dayOf(at).plusDays(random.nextInt(100) - 80L))
                .filter(day -> day.isAfter(FIRST_DAY)
                        && day.getMonthValue() < 12
                        && day.getYear() == 2025
                        && edits.stream().noneMatch(edit -> edit.from().equals(day)))
                .findFirst()
                .orElseThrow();
        edits.add(new Edit(at, group, ofCores, from, ofCores ? 20 + random.nextInt(25) : 70 * (4 + random.nextInt(8))));
        return edits.get(edits.size() - 1);
    }
}
