package hpcbudget.tests.simulation;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.bill.CostLine;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the manual says that the limits should be, in plain arrays and loops. It shares no code with the policies.
 * A limit moves only when every source that it needs was whole, so a limit that equals the model's was not loosened on a
 * partial view.
 */
final class Model {
    private static final long MILLION = World.MILLION;
    private static final long CORE_WEEK = 16_800_000;

    /** A value, and how far from it Slurm may be left. */
    record Limit(long value, long slack) {}

    final Map<String, World.Posting> postings = new TreeMap<>();
    final Map<String, Long> balances = new TreeMap<>();

    private final World world;
    private final Map<String, long[]> bill = new HashMap<>();
    private final Set<String> frozen = new HashSet<>();
    /** The boost that each group had on each day. */
    private final Map<String, long[]> boosts = new HashMap<>();

    /** The latest counts even in a cycle for a late event, whose day is before that of the order. */
    private final Map<String, World.Command> lastBoosts = new HashMap<>();

    private final Map<String, Map<LimitSource, Limit>> wanted = new HashMap<>();
    private Instant now = Instant.MIN;
    private int version;
    private int settled;

    Model(World world) {
        this.world = world;
        World.PARENTS.keySet().forEach(group -> bill.put(group, new long[400]));
        World.WEEKLY.forEach(group -> boosts.put(group, new long[400]));
    }

    void cycleBegan(Instant at) {
        now = Collections.max(List.of(now, at));
    }

    LocalDate day() {
        return DateRange.dayOf(now);
    }

    void configurationAccepted(int edits) {
        version = edits;
    }

    void billRecorded(DateRange days, List<CostLine> lines) {
        bill.values()
                .forEach(amounts -> Arrays.fill(amounts, Math.max(0, index(days.first())), index(days.last()) + 1, 0));
        for (CostLine line : lines) {
            Stream.of(line.group(), World.PARENTS.get(line.group()))
                    .filter(bill::containsKey)
                    .forEach(group ->
                            bill.get(group)[index(line.day())] += line.amount().micros());
        }
        settled = index(day()) - 3;
    }

    void ordered(World.Command command) {
        switch (command.kind()) {
            case FREEZE -> frozen.add(command.group());
            case UNFREEZE -> frozen.remove(command.group());
            default -> {
                lastBoosts.put(command.group(), command);
                long[] days = boosts.get(command.group());
                int first = index(DateRange.dayOf(command.at()));
                Arrays.fill(days, first, days.length, 0);
                Arrays.fill(days, first, index(command.until()) + 1, command.dollars());
            }
        }
    }

    void decide(Instant wallClock, boolean hasBill, boolean hasJobs) {
        World.PARENTS
                .keySet()
                .forEach(group -> limits("account_cpus", group)
                        .compute(LimitSource.FREEZE, (source, old) -> frozen.contains(group) ? new Limit(0, 0) : null));
        if (hasBill) {
            World.WEEKLY.forEach(
                    group -> limits("account_cpus", group).put(LimitSource.BUDGET, new Limit(coreLimit(group), 0)));
        }
        if (!hasJobs) {
            return;
        }
        Map<String, long[]> usage =
                World.RUNNING_JOBS.stream().collect(toMap(group -> group, group -> world.usage(group, wallClock)));
        World.ALLOCATION_ENDS.forEach((group, end) -> {
            boolean active = !day().isAfter(end);
            balances.put(group, balance(group, index(end), usage.get(group), wallClock));
            limits("account_cpus", group)
                    .put(LimitSource.ALLOCATION, new Limit(active ? 2 * amount(group, true, index(day())) : 0, 0));
            allowMinutes(group, active ? balances.get(group) : 0, wallClock);
        });
        for (String group : hasBill ? World.PACED : List.<String>of()) {
            long price = price(group, usage);
            balances.put(group, available(group, usage.get(group), price));
            allowMinutes(group, balances.get(group) * MILLION / price, wallClock);
        }
        if (hasBill) {
            drawFunds(usage.get(World.FUNDED), price(World.FUNDED, usage), wallClock);
        }
    }

    /** The tightest that any policy wants, or else what the site had. Nothing is no limit. */
    Optional<Limit> limit(String target) {
        return wanted.getOrDefault(target, Map.of()).values().stream()
                .min(comparing(Limit::value))
                .or(() -> Optional.ofNullable(World.SITES_OWN_LIMITS.get(target))
                        .map(own -> new Limit(Long.parseLong(own), 0)));
    }

    /** Ana runs all of the group's jobs, so a fund's part for each user is the most that it pays. */
    private void drawFunds(long[] used, long price, Instant wallClock) {
        List<World.Grant> grants = world.grants(version);
        long[] left =
                grants.stream().mapToLong(grant -> grant.amount() * MILLION).toArray();
        long[] part = grants.stream()
                .mapToLong(grant -> grant.perUser() == 0 ? Long.MAX_VALUE : grant.perUser() * MILLION)
                .toArray();
        long[] entries = entries(World.FUNDED);
        int[] open = {};
        for (int day = 0; day <= index(day()); day++) {
            int today = day;
            open = IntStream.range(0, left.length)
                    .filter(fund -> index(grants.get(fund).start()) <= today
                            && today <= index(grants.get(fund).end()))
                    .toArray();
            long cost = Math.max(bill.get(World.FUNDED)[day], day <= settled ? 0 : used[day] * price / MILLION);
            adjust(left, open, entries[day]);
            for (int fund : open) {
                long paid = Math.max(0, Math.min(cost, Math.min(left[fund], part[fund])));
                left[fund] -= paid;
                part[fund] -= paid;
                cost -= paid;
            }
        }
        balances.put(
                World.FUNDED,
                IntStream.of(open).mapToLong(fund -> Math.max(0, left[fund])).sum());
        allowMinutes(World.FUNDED, balances.get(World.FUNDED) * MILLION / price, wallClock);
        long minutes = IntStream.of(open)
                        .mapToLong(fund -> Math.max(0, Math.min(left[fund], part[fund])))
                        .sum()
                * MILLION
                / price
                * 60
                / MILLION;
        boolean limited = IntStream.of(open).anyMatch(fund -> grants.get(fund).perUser() > 0);
        limits("user_cpu_minutes", World.FUNDED + "/ana")
                .compute(LimitSource.MEMBER, (source, old) -> limited ? new Limit(minutes, minutes / 200) : null);
    }

    /** Money is added to the fund that pays first. It is taken from that, and then from the others in turn. */
    private static void adjust(long[] left, int[] open, long amount) {
        long toTake = -amount;
        for (int fund : open) {
            long taken = Math.max(0, Math.min(toTake, left[fund]));
            left[fund] -= taken;
            toTake -= taken;
        }
        if (open.length > 0) {
            left[open[0]] -= toTake;
        }
    }

    private long coreLimit(String group) {
        long[] rows = amounts(group, false);
        IntToLongFunction budgetOn = day -> Math.max(rows[day], boosts.get(group)[day]) * MILLION;
        World.Command boost = lastBoosts.get(group);
        long budget = Math.max(rows[index(day())], boost == null || day().isAfter(boost.until()) ? 0 : boost.dollars())
                * MILLION;
        int monday = index(day()) - day().getDayOfWeek().getValue() + 1;
        long allowed = IntStream.range(Math.max(0, monday - 7), monday)
                .mapToLong(budgetOn)
                .reduce(budget, Math::max);
        long cost = sum(bill.get(group), monday - 7, monday - 1);
        return cost > allowed ? budget / CORE_WEEK * allowed / cost : budget / CORE_WEEK;
    }

    private long balance(String group, int end, long[] used, Instant wallClock) {
        long[] entries = entries(group);
        for (Job job : world.jobs.get(group)) {
            int day = index(DateRange.dayOf(Instant.ofEpochSecond(job.end())));
            if (job.losesItsNode() && job.end() <= wallClock.getEpochSecond() && day <= end) {
                entries[day] += job.cpuSeconds(job.start(), job.end()) * MILLION / 3600;
            }
        }
        long[] cores = amounts(group, true);
        long balance = 0;
        for (int day = 0; day <= index(day()); day++) {
            long grant = cores[day] * 24 * MILLION;
            balance += day == 0 ? 60 * grant : day <= end ? grant : 0;
            balance =
                    Math.min(balance, grant * Math.min(91, 4 * Math.max(0, end - day + 1))) + entries[day] - used[day];
        }
        return balance;
    }

    /** Everything is carried over, so the periods add up. */
    private long available(String group, long[] used, long price) {
        int today = index(day());
        int periodEnd = index(day().isAfter(World.HALF_YEAR) ? World.LAST_DAY : World.HALF_YEAR);
        long left = sum(amounts(group, false), 0, Math.min(periodEnd, today + 28)) * MILLION / 7
                + sum(entries(group), 0, today);
        for (int day = 0; day <= today; day++) {
            left -= Math.max(bill.get(group)[day], day <= settled ? 0 : used[day] * price / MILLION);
        }
        return left;
    }

    /** Every group here uses enough to have a price of its own. */
    private long price(String group, Map<String, long[]> usage) {
        return IntStream.of(7, 28)
                .mapToLong(days -> {
                    long units = sum(usage.get(group), settled - days + 1, settled);
                    return units < 100 * MILLION
                            ? 0
                            : (sum(bill.get(group), settled - days + 1, settled) * MILLION + units - 1) / units;
                })
                .max()
                .orElseThrow();
    }

    private void allowMinutes(String group, long units, Instant wallClock) {
        long minutes = Math.max(0, units) * 60 / MILLION;
        limits("account_cpu_minutes", group)
                .put(
                        LimitSource.BUDGET,
                        new Limit(
                                minutes == 0 ? 0 : minutes + world.countedMinutes(group, wallClock.getEpochSecond()),
                                minutes / 200));
    }

    private long[] entries(String group) {
        long[] days = new long[400];
        for (World.Posting posting : postings.values()) {
            days[index(DateRange.dayOf(posting.at()))] += posting.taker().equals(group)
                    ? posting.micros()
                    : posting.giver().equals(Optional.of(group)) ? -posting.micros() : 0;
        }
        return days;
    }

    private long amount(String group, boolean ofCores, int day) {
        return amounts(group, ofCores)[day];
    }

    private long[] amounts(String group, boolean ofCores) {
        long[] days = new long[400];
        world.rows(version)
                .filter(row -> row.group().equals(group) && row.ofCores() == ofCores)
                .sorted(comparing(World.Edit::from))
                .forEach(row -> Arrays.fill(
                        days, row.from().isBefore(World.FIRST_DAY) ? 0 : index(row.from()), days.length, row.amount()));
        return days;
    }

    private Map<LimitSource, Limit> limits(String field, String group) {
        return wanted.computeIfAbsent(field + " " + group, unused -> new HashMap<>());
    }

    private static long sum(long[] days, int first, int last) {
        return Arrays.stream(days, Math.max(0, first), last + 1).sum();
    }

    static int index(LocalDate day) {
        return Math.toIntExact(day.toEpochDay() - World.FIRST_DAY.toEpochDay());
    }
}
