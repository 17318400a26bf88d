package hpcbudget.core.metering.reserve;

import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Partition;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.cluster.Tres;
import hpcbudget.core.common.Money;
import hpcbudget.core.metering.machine.MachineSize;
import hpcbudget.core.metering.machine.MeterRules;
import hpcbudget.core.metering.rate.Resources;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/** Chooses, for each account, the counter of Slurm's that follows its cost most closely and never falls below it. */
public final class Tariffs {
    private record Question(List<String> partitions, boolean wholeMachines) {}

    private final MachinePrices prices;
    private final Optional<ClusterSnapshot> cluster;
    private final MeterRules.Margins margins;
    private final Predicate<String> paysForWholeMachines;
    private final Map<Question, Optional<Tariff>> answers = new HashMap<>();
    private final Map<Set<String>, Money> everyNode = new HashMap<>();

    /** An account pays for whole machines unless their idle time is kept apart and none is tagged for it. */
    public Tariffs(
            MachinePrices prices,
            Optional<ClusterSnapshot> cluster,
            MeterRules.Margins margins,
            Predicate<String> paysForWholeMachines) {
        this.prices = prices;
        this.cluster = cluster;
        this.margins = margins;
        this.paysForWholeMachines = paysForWholeMachines;
    }

    /** For a cloud whose machines all have one price, and are paid for whole. */
    public static Tariffs ofLikeMachines(Money perHour, MeterRules.Margins margins) {
        return new Tariffs(
                new MachinePrices(new MachinePrices.Kind("", MachineSize.UNKNOWN, perHour, false)),
                Optional.empty(),
                margins,
                account -> true);
    }

    /** Nothing if no machine that it can reach has a price. */
    public Optional<Tariff> of(String account) {
        List<Partition> partitions = partitions(account);
        return answers.computeIfAbsent(
                new Question(partitions.stream().map(Partition::name).toList(), paysForWholeMachines.test(account)),
                question -> choose(reachable(account), partitions, question.wholeMachines()));
    }

    public List<MachinePrices.Kind> reachable(String account) {
        return cluster.isEmpty()
                ? prices.all()
                : prices.in(partitions(account).stream().map(Partition::name).toList());
    }

    /** An hour of every node that the account can reach. */
    public Money everyNode(String account) {
        Set<String> partitions =
                partitions(account).stream().map(Partition::name).collect(toSet());
        return everyNode.computeIfAbsent(
                partitions,
                unused -> Money.sum(cluster.stream()
                        .flatMap(seen -> seen.nodes().stream())
                        .filter(node -> !Collections.disjoint(node.partitions(), partitions))
                        .map(node -> hourOf(node.name()))));
    }

    /** Zero for a node that is not known. */
    public Money hourOf(String node) {
        return prices.of(node).map(MachinePrices.Kind::perHour).orElse(Money.ZERO);
    }

    /** What a running job pays for each of its nodes. */
    List<Workload.Share> shares(String account, String partition, Resources job, List<String> nodes) {
        boolean whole = paysForWholeMachines.test(account);
        Optional<MachinePrices.Kind> dearest = prices.dearestFor(partition);
        List<String> names =
                nodes.size() == job.nodes() ? nodes : Collections.nCopies(Math.toIntExact(job.nodes()), "");
        return names.stream()
                .flatMap(node -> prices
                        .of(node)
                        .or(() -> dearest)
                        .map(kind -> whole
                                ? new Workload.Share(node, kind.perHour())
                                : new Workload.Share("", kind.size().part(kind.perHour(), job)))
                        .stream())
                .toList();
    }

    private List<Partition> partitions(String account) {
        return cluster.map(seen -> seen.partitionsFor(account)).orElse(List.of());
    }

    private Optional<Tariff> choose(List<MachinePrices.Kind> kinds, List<Partition> partitions, boolean whole) {
        Map<String, Map<String, BigDecimal>> weights =
                partitions.stream().collect(toMap(Partition::name, Partition::weights));
        Function<MachinePrices.Kind, Map<String, BigDecimal>> weightsOf =
                kind -> weights.getOrDefault(kind.partition(), Map.of());
        Money dearest =
                MachinePrices.dearest(kinds).map(MachinePrices.Kind::perHour).orElse(Money.ZERO);
        if (dearest.micros() <= 0) {
            return Optional.empty();
        }
        Money machine = whole ? dearest : Money.ZERO;
        ToLongFunction<MachinePrices.Kind> billing =
                kind -> whole ? nodeWeight(weightsOf.apply(kind)) : leastBilling(kind.size(), weightsOf.apply(kind));
        ToLongFunction<MachinePrices.Kind> cpus = kind ->
                !whole && capacities(kind.size()).size() == 1 ? kind.size().cpus() : 0;
        return dearestCount(kinds, billing)
                .map(price -> new Tariff(Tariff.Counter.BILLING, price, machine, margins))
                .or(() -> dearestCount(kinds, cpus)
                        .map(price -> new Tariff(Tariff.Counter.CPUS, price, machine, margins)))
                .or(() -> Optional.of(new Tariff(Tariff.Counter.NODES, dearest, machine, margins)));
    }

    /** The dearest hour of a counter, from what it counts for a machine of each kind; nothing if it misses one. */
    private static Optional<Money> dearestCount(
            List<MachinePrices.Kind> kinds, ToLongFunction<MachinePrices.Kind> count) {
        return kinds.stream().anyMatch(kind -> count.applyAsLong(kind) <= 0)
                ? Optional.empty()
                : kinds.stream()
                        .map(kind -> kind.perHour().scaledRoundingUp(1, count.applyAsLong(kind)))
                        .max(naturalOrder());
    }

    /** A partition that weighs anything else counts service units, which say nothing of whole machines. */
    private static long nodeWeight(Map<String, BigDecimal> weights) {
        return weights.size() == 1
                ? weights.getOrDefault("node", BigDecimal.ZERO).longValue()
                : 0;
    }

    /** The least billing of a job that has all of any one resource. Slurm cuts billing down to a whole number, so a CPU must weigh at least 1. */
    private long leastBilling(MachineSize size, Map<String, BigDecimal> weights) {
        return weights.getOrDefault("cpu", BigDecimal.ZERO).compareTo(BigDecimal.ONE) < 0
                ? 0
                : capacities(size).entrySet().stream()
                        .mapToLong(each -> weights.getOrDefault(each.getKey(), BigDecimal.ZERO)
                                .multiply(BigDecimal.valueOf(each.getValue()))
                                .longValue())
                        .min()
                        .orElse(0);
    }

    /** The resources by which a job's share can be decided. */
    private Map<String, Long> capacities(MachineSize size) {
        boolean memory = cluster.map(seen -> seen.config().has(SlurmConfig.Feature.SCHEDULES_MEMORY))
                .orElse(true);
        return Tres.capacities(size.cpus(), memory ? size.memoryMb() : 0, size.gpus());
    }
}
