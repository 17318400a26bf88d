package hpcbudget.core.metering.reserve;

import static java.util.Comparator.comparing;

import hpcbudget.core.cluster.Node;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.RowVersions;
import hpcbudget.core.metering.machine.Machine;
import hpcbudget.core.metering.machine.MachineSize;
import hpcbudget.core.metering.rate.NodeType;
import hpcbudget.core.metering.rate.RateCard;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/**
 * The most that an hour of each node can cost: the larger of its rate's {@code usdPerHour}, or else its list price, and of what the meter says of the machines
 * that are up. Where there is none of these, each of its CPUs is priced like the reference core.
 */
public final class MachinePrices {
    /**
     * Nodes of a partition that are alike.
     *
     * @param guessed whether the price is only that of its cores
     */
    public record Kind(String partition, MachineSize size, Money perHour, boolean guessed) {}

    private static final int HOURS_IN_WEEK = 168;

    private final Map<String, Set<Kind>> byPartition = new TreeMap<>();
    private final Map<String, Kind> byNode = new HashMap<>();
    private final Map<String, Optional<Kind>> dearestByPartition = new HashMap<>();

    MachinePrices(Kind only) {
        add("", only);
    }

    /** For a site with no cluster in view, the rates and the machines that are up stand for its nodes. */
    public MachinePrices(
            List<Node> nodes,
            List<Machine> up,
            RateCard rates,
            LocalDate today,
            Function<String, Optional<Money>> listPrice,
            Money cpuWeek) {
        for (Node node : nodes) {
            for (String partition : node.partitions()) {
                Optional<Money> price = rates.find(today, partition, node.name())
                        .map(NodeType::usdPerHour)
                        .or(() -> node.instanceType().flatMap(listPrice));
                add(node.name(), kind(partition, MachineSize.of(node), price, cpuWeek));
            }
        }
        if (nodes.isEmpty()) {
            for (NodeType type : rates.inForce(today)) {
                MachineSize size = new MachineSize(type.cpus(), type.memoryMb(), type.gpus());
                (type.partitions().isEmpty() ? List.of("") : type.partitions())
                        .forEach(partition ->
                                add("", kind(partition, size, Optional.ofNullable(type.usdPerHour()), cpuWeek)));
            }
        }
        for (Machine machine : up) {
            Kind listed = byNode.get(machine.node());
            machine.price()
                    .latest()
                    .filter(price -> listed == null || price.exceeds(listed.perHour()))
                    .ifPresent(price -> add(
                            machine.node(),
                            listed == null
                                    ? new Kind(machine.pool().queue(), machine.size(), price, false)
                                    : new Kind(listed.partition(), listed.size(), price, listed.guessed())));
        }
    }

    /**
     * For a cluster that has no bill, where a node costs what its service units do.
     *
     * @param mostCpus the most CPUs that a job has on one node, which stands for a node's size if nothing else gives one
     */
    public static MachinePrices onPremises(
            List<Node> nodes, RateCard rates, LocalDate today, Money usdPerUnit, long mostCpus) {
        if (nodes.isEmpty() && rates.inForce(today).isEmpty()) {
            return new MachinePrices(new Kind("", new MachineSize(mostCpus, 0, 0), usdPerUnit.times(mostCpus), false));
        }
        RateCard priced = new RateCard(RowVersions.fixed(
                rates.inForce(today).stream().map(type -> type.at(usdPerUnit)).toList()));
        return new MachinePrices(
                nodes, List.of(), priced, today, type -> Optional.empty(), usdPerUnit.times(HOURS_IN_WEEK));
    }

    public List<Kind> all() {
        return in(byPartition.keySet());
    }

    public List<Kind> in(Collection<String> partitions) {
        return partitions.stream()
                .flatMap(partition -> byPartition.getOrDefault(partition, Set.of()).stream())
                .toList();
    }

    Optional<Kind> of(String node) {
        return Optional.ofNullable(byNode.get(node));
    }

    /** What a node that is not known is taken for: the dearest of its partition, or else of all. */
    Optional<Kind> dearestFor(String partition) {
        return dearestByPartition.computeIfAbsent(
                partition, name -> dearest(in(List.of(name))).or(() -> dearest(all())));
    }

    static Optional<Kind> dearest(List<Kind> kinds) {
        return kinds.stream().max(comparing(Kind::perHour));
    }

    private static Kind kind(String partition, MachineSize size, Optional<Money> price, Money cpuWeek) {
        return new Kind(partition, size, price.orElse(cpuWeek.scaled(size.cpus(), HOURS_IN_WEEK)), price.isEmpty());
    }

    private void add(String node, Kind kind) {
        byPartition
                .computeIfAbsent(kind.partition(), unused -> new LinkedHashSet<>())
                .add(kind);
        if (!node.isEmpty()) {
            byNode.merge(node, kind, BinaryOperator.maxBy(comparing(Kind::perHour)));
        }
    }
}
