package hpcbudget.core.policy.resize;

import static java.util.Comparator.naturalOrder;

import hpcbudget.core.cluster.Fleet;
import hpcbudget.core.cluster.Node;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * The most machines that may have jobs. With mixed sizes, each counts as the largest and the dearest, so that no mix can pass the maximum.
 *
 * @param workersEach the CPUs of the largest machine
 * @param dearest the price of the dearest for an hour, if every price is known
 */
record Ceiling(long machines, int workersEach, Optional<Money> dearest) {
    /** Throws {@link UnavailableException} with the reason if the rules cannot be met. */
    static Ceiling of(ResizeRules rules, Fleet fleet, Map<String, Money> hourly) {
        List<Node> nodes =
                fleet.in(rules.partitions()).stream().map(Fleet.NodeState::node).toList();
        IntSummaryStatistics sizes = IntStream.concat(
                        nodes.stream().mapToInt(Node::cpus),
                        rules.partitions().stream()
                                .mapToInt(name -> queue(fleet, name).meanCpus()))
                .summaryStatistics();
        int each = Math.max(1, sizes.getMax());
        List<Money> prices = nodes.stream()
                .flatMap(node -> node.instanceType().map(hourly::get).stream())
                .toList();
        Optional<Money> dearest =
                prices.size() == nodes.size() ? prices.stream().max(naturalOrder()) : Optional.empty();
        long machines = Long.MAX_VALUE;
        if (rules.maxWorkers().isPresent()) {
            int workers = rules.maxWorkers().getAsInt();
            Optional<String> refusal =
                    ResizeRules.notWholeMachines(workers, each).filter(unused -> sizes.getMin() == each);
            if (refusal.isPresent()) {
                throw new UnavailableException("resize.maxWorkers: " + refusal.get() + ".");
            }
            machines = workers / each;
        }
        if (rules.maxUsdPerHour().isPresent()) {
            Money price = dearest.orElseThrow(
                    () -> new UnavailableException(
                            "resize.maxUsdPerHour needs the price of every node, and some have no single instance type or no price; use maxWorkers."));
            machines = Math.min(machines, rules.maxUsdPerHour().get().micros() / price.micros());
        }
        return new Ceiling(machines, each, dearest);
    }

    /** A partition has one QOS, so beside others its own cap is kept by holding jobs instead. */
    Ceiling lowered(ResizeRules rules, Map<String, Long> caps) {
        long own = rules.partitions().stream()
                .mapToLong(partition -> caps.getOrDefault(partition, machines))
                .sum();
        return new Ceiling(Math.min(machines, own), workersEach, dearest);
    }

    long machinesFor(long cpus) {
        return ExactMath.ceilDiv(cpus, workersEach);
    }

    private static Fleet.Queue queue(Fleet fleet, String name) {
        return Optional.ofNullable(fleet.queues().get(name))
                .orElseThrow(() -> new UnavailableException("resize.partitions: Slurm has no partition " + name
                        + "; it has " + Text.list(new TreeSet<>(fleet.queues().keySet())) + "."));
    }
}
