package hpcbudget.core.metering.bill;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ProRata;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.metering.meter.CostBearer;
import hpcbudget.core.metering.meter.MeterLine;
import hpcbudget.core.metering.rate.NodePool;
import hpcbudget.core.metering.rate.UsageAmounts;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Divides one day's lines of the bill among those who bear them: by the meter, and unmetered time by service units. */
final class BillSplit {
    /** What the weights of one line add up to, where it is divided by both. */
    private static final long WHOLE = 1_000_000_000_000_000L;

    /** Each gets whole cents: a group by its tag, an account, or idle time. */
    private record Party(String payer, String tag, boolean idle) {
        static final Comparator<Party> ORDER =
                comparing(Party::payer).thenComparing(Party::tag).thenComparing(Party::idle);

        static Party of(CostBearer bearer) {
            return bearer.tag().isEmpty()
                    ? new Party(bearer.payer(), "", bearer.kind() == CostBearer.Kind.IDLE)
                    : new Party("", bearer.tag(), false);
        }
    }

    private final Attribution attribution;
    private final GroupDirectory directory;
    private final LocalDate day;
    private final List<MeterLine> all;
    private final Map<Optional<GroupName>, List<MeterLine>> byGroup;
    private final Set<String> namedInBill;
    private final Spend spend;
    private final Map<CostBearer, Money> borne = new HashMap<>();

    /** @param lines one for each bearer */
    BillSplit(LocalDate day, List<CostLine> bill, Collection<MeterLine> lines, Attribution attribution) {
        this.attribution = attribution;
        this.directory = attribution.directory();
        this.day = day;
        this.all = lines.stream()
                .filter(line -> line.use().cpuSeconds() > 0 || !line.cost().isZero())
                .toList();
        this.byGroup = all.stream()
                .collect(groupingBy(line -> line.bearer().group(directory).map(Group::name)));
        this.namedInBill = bill.stream()
                .map(line -> GroupName.fold(line.group()))
                .filter(name -> !name.isBlank())
                .collect(toSet());
        this.spend = new Spend(DateRange.of(day));
        bill.forEach(this::add);
    }

    Spend spend() {
        return spend;
    }

    Money borneBy(CostBearer bearer) {
        return borne.getOrDefault(bearer, Money.ZERO);
    }

    private void add(CostLine line) {
        if (line.group().isBlank() && !line.overhead() && attribution.needsJobs()) {
            share(line);
            return;
        }
        spend.add(line, directory);
        directory
                .named(line.group())
                .map(group -> ownLines(group, line.pool()))
                .filter(own -> !own.isEmpty())
                .ifPresent(own -> bear(line.amount(), weights(own)));
    }

    /** A line that names a group is for the machines with its tag. If the meter knows of none, it is for whatever the group ran on. */
    private List<MeterLine> ownLines(Group group, NodePool billed) {
        List<MeterLine> own = byGroup.getOrDefault(Optional.of(group.name()), List.of());
        boolean tagged = own.stream().anyMatch(line -> !line.bearer().tag().isEmpty());
        List<MeterLine> billedByName = own.stream()
                .filter(line -> !tagged
                        || line.bearer().lacksMeter()
                        || !line.bearer().tag().isEmpty())
                .toList();
        List<MeterLine> inPool = usersOf(billed, billedByName);
        return inPool.isEmpty() ? billedByName : inPool;
    }

    private void share(CostLine line) {
        List<MeterLine> inPool = usersOf(line.pool(), all);
        List<MeterLine> notBilledByName = inPool.stream()
                .filter(each ->
                        !namedInBill.contains(GroupName.fold(each.bearer().tag())))
                .toList();
        List<MeterLine> users = notBilledByName.isEmpty() ? inPool : notBilledByName;
        if (users.isEmpty()) {
            spend.leave(
                    new UnallocatedCost(all.isEmpty() ? UnallocatedCost.Kind.NO_JOBS : UnallocatedCost.Kind.IDLE),
                    day,
                    line.amount());
            return;
        }
        Money idleCost = users.stream().allMatch(each -> each.bearer().lacksMeter())
                ? idleCost(line, MeterLine.use(users))
                : Money.ZERO;
        spend.leave(new UnallocatedCost(UnallocatedCost.Kind.IDLE), day, idleCost);

        Map<Party, Map<CostBearer, Long>> parties = weights(users).entrySet().stream()
                .collect(groupingBy(each -> Party.of(each.getKey()), toMap(Map.Entry::getKey, Map.Entry::getValue)));
        SortedMap<Party, Long> totals = new TreeMap<>(Party.ORDER);
        parties.forEach((party, weights) -> totals.put(party, sum(weights.values())));
        ProRata.of(line.amount().minus(idleCost), totals).forEach((party, share) -> {
            charge(party, share);
            bear(share, parties.getOrDefault(party, Map.of()));
        });
    }

    private void charge(Party party, Money share) {
        if (party.idle()) {
            spend.leave(new UnallocatedCost(UnallocatedCost.Kind.IDLE), day, share);
            return;
        }
        boolean tagged = !party.tag().isEmpty();
        (tagged ? directory.named(party.tag()) : directory.withAccount(party.payer()))
                .ifPresentOrElse(
                        group -> spend.charge(group.name(), day, share),
                        () -> spend.leave(
                                new UnallocatedCost(
                                        UnallocatedCost.Kind.UNKNOWN_GROUP, tagged ? party.tag() : party.payer()),
                                day,
                                share));
    }

    private void bear(Money amount, Map<CostBearer, Long> weights) {
        long total = sum(weights.values());
        if (total > 0) {
            weights.forEach((bearer, weight) -> borne.merge(bearer, amount.scaled(weight, total), Money::plus));
        }
    }

    /** By queue and compute resource, else by instance type, else everybody. Use that is known to be elsewhere never counts. */
    private static List<MeterLine> usersOf(NodePool billed, List<MeterLine> lines) {
        List<MeterLine> inQueue = narrowed(lines, billed, NodePool::queue);
        return billed.resource().isEmpty()
                ? narrowed(inQueue, billed, NodePool::instanceType)
                : narrowed(inQueue, billed, NodePool::resource);
    }

    private static List<MeterLine> narrowed(List<MeterLine> lines, NodePool billed, Function<NodePool, String> part) {
        String wanted = part.apply(billed);
        List<MeterLine> matching = lines.stream()
                .filter(line ->
                        wanted.isEmpty() || part.apply(line.bearer().pool()).equals(wanted))
                .toList();
        return matching.isEmpty()
                ? lines.stream()
                        .filter(line -> part.apply(line.bearer().pool()).isEmpty())
                        .toList()
                : matching;
    }

    /** Without a meter, idle time is what the bill's hours have over those of the jobs. */
    private Money idleCost(CostLine line, UsageAmounts used) {
        long unused = line.machineSeconds() - used.nodeSeconds();
        if (attribution.rules().idle() == CostRules.Idle.SPREAD || used.nodeSeconds() == 0 || unused <= 0) {
            return Money.ZERO;
        }
        return Money.of(
                line.amount().scaled(unused, line.machineSeconds()).dollars().setScale(2, RoundingMode.DOWN));
    }

    /** Unmetered time takes the part that its service units are of all units, and the rest goes by metered cost. */
    private static Map<CostBearer, Long> weights(List<MeterLine> users) {
        ToLongFunction<UsageAmounts> units = unitsAmong(MeterLine.use(users));
        long metered = MeterLine.cost(users).micros();
        if (metered == 0) {
            return users.stream().collect(toMap(MeterLine::bearer, line -> units.applyAsLong(line.use())));
        }
        long allUnits =
                users.stream().mapToLong(line -> units.applyAsLong(line.use())).sum();
        Map<CostBearer, Long> weights = users.stream()
                .filter(line -> line.bearer().lacksMeter())
                .collect(toMap(
                        MeterLine::bearer,
                        line -> ExactMath.scale(WHOLE, units.applyAsLong(line.use()), allUnits),
                        Long::sum,
                        HashMap::new));
        long rest = weights.isEmpty() ? metered : WHOLE - sum(weights.values());
        users.forEach(line -> weights.putIfAbsent(
                line.bearer(), ExactMath.scale(rest, line.cost().micros(), metered)));
        return weights;
    }

    /** Use that has no rate counts at the average of the rest, so that no job runs free; with no units at all, CPU time decides. */
    static ToLongFunction<UsageAmounts> unitsAmong(UsageAmounts all) {
        return all.units().micros() == 0
                ? UsageAmounts::cpuSeconds
                : use -> use.units()
                        .plus(all.units()
                                .scaled(
                                        use.unpricedCpuSeconds(),
                                        Math.max(1, all.cpuSeconds() - all.unpricedCpuSeconds())))
                        .micros();
    }

    private static long sum(Collection<Long> weights) {
        return weights.stream().mapToLong(Long::longValue).sum();
    }
}
