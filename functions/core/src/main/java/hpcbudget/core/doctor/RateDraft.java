package hpcbudget.core.doctor;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;

import hpcbudget.core.charging.Pool;
import hpcbudget.core.cluster.Node;
import hpcbudget.core.price.PriceBook;
import hpcbudget.core.value.Money;
import hpcbudget.core.value.Problem;
import hpcbudget.core.value.Unavailable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Node types for a cluster, with factors in proportion to price. The cheapest CPU costs one unit an hour.
 *
 * @param notes what the administrator has to decide
 */
public record RateDraft(long unitsPerNodeHour, List<Type> types, List<Weights> weights, List<String> notes) {
    /** Slurm cuts {@code billing} down to a whole number, so weights are given in thousandths of a unit. */
    public static final long BILLING_PER_UNIT = 1000;

    /** A node type. It matches by partition where it has its partitions to itself, and otherwise by name. */
    public record Type(
            String name,
            List<String> partitions,
            List<String> nodes,
            int cpus,
            long memoryGb,
            long gpus,
            BigDecimal factor,
            String basis) {}

    /** A partition's {@code TRESBillingWeights}. */
    public record Weights(String partition, String value) {}

    private record Shape(Pool pool, int cpus, long memoryGb, long gpus, List<String> partitions) {
        static Shape of(Node node) {
            return new Shape(
                    Pool.of(
                            node.name(),
                            String.join("-", node.partitions()),
                            node.instanceType().orElse("")),
                    node.cpus(),
                    Math.max(1, node.memoryMb() / 1024),
                    node.gpus(),
                    node.partitions());
        }
    }

    static RateDraft of(List<Node> nodes, PriceBook prices) {
        Map<Shape, List<String>> shapes = nodes.stream()
                .filter(node -> !node.partitions().isEmpty())
                .collect(groupingBy(Shape::of, LinkedHashMap::new, mapping(Node::name, Collectors.toList())));
        if (shapes.isEmpty()) {
            throw new Unavailable("Slurm lists no nodes.");
        }
        Map<Shape, Money> hourly = new HashMap<>();
        shapes.keySet()
                .forEach(shape -> Optional.of(shape.pool().instanceType())
                        .filter(type -> !type.isEmpty())
                        .flatMap(prices::hourly)
                        .ifPresent(price -> hourly.put(shape, price)));
        Optional<Map.Entry<Shape, Money>> cheapest = shapes.keySet().stream()
                .filter(hourly::containsKey)
                .map(shape -> Map.entry(shape, requireNonNull(hourly.get(shape))))
                .min(comparing(each -> each.getValue().scaled(1, each.getKey().cpus())));
        int units = cheapest.map(Map.Entry::getKey)
                .orElse(shapes.keySet().iterator().next())
                .cpus();

        List<Type> types = new ArrayList<>();
        List<String> notes =
                new ArrayList<>(prices.problems().stream().map(Problem::message).toList());
        Map<String, List<Type>> byPartition = new TreeMap<>();
        shapes.forEach((shape, names) -> {
            Money price = hourly.get(shape);
            BigDecimal factor = price == null
                    ? ratio(BigDecimal.valueOf(shape.cpus()), units)
                    : ratio(
                            BigDecimal.valueOf(price.micros()),
                            cheapest.orElseThrow().getValue().micros());
            boolean alone = shapes.keySet().stream()
                    .allMatch(other ->
                            other.equals(shape) || Collections.disjoint(other.partitions(), shape.partitions()));
            Type type = type(
                    shape,
                    names,
                    alone,
                    factor,
                    price == null
                            ? "no price is known; this factor counts CPUs only"
                            : shape.pool().instanceType() + " at " + price.inFull() + " an hour On-Demand");
            types.add(type);
            shape.partitions()
                    .forEach(partition -> byPartition
                            .computeIfAbsent(partition, unused -> new ArrayList<>())
                            .add(type));
        });
        List<Weights> weights = new ArrayList<>();
        byPartition.forEach((partition, own) -> {
            weights.add(new Weights(partition, weights(own, units)));
            if (own.size() > 1) {
                notes.add(
                        "Partition " + partition
                                + " has several kinds of node, and Slurm takes one set of weights for it: these are the dearest.");
            }
        });
        return new RateDraft(units, types, weights, notes);
    }

    private static Type type(Shape shape, List<String> names, boolean alone, BigDecimal factor, String basis) {
        Pool pool = shape.pool();
        List<String> patterns = pool.resource().isEmpty()
                ? names
                : Stream.of("st", "dy")
                        .map(kind -> pool.queue() + "-" + kind + "-" + pool.resource() + "-*")
                        .toList();
        String name = alone
                ? pool.queue()
                : pool.queue() + "-" + (pool.resource().isEmpty() ? names.get(0) : pool.resource());
        return new Type(
                name,
                alone ? shape.partitions() : List.of(),
                alone ? List.of() : patterns,
                shape.cpus(),
                shape.memoryGb(),
                shape.gpus(),
                factor,
                basis);
    }

    private static String weights(List<Type> types, long units) {
        Function<ToLongFunction<Type>, Optional<String>> dearest = capacity -> types.stream()
                .filter(type -> capacity.applyAsLong(type) > 0)
                .map(type -> ratio(
                        type.factor().multiply(BigDecimal.valueOf(units * BILLING_PER_UNIT)),
                        capacity.applyAsLong(type)))
                .max(naturalOrder())
                .map(BigDecimal::toPlainString);
        return "CPU=" + dearest.apply(Type::cpus).orElseThrow() + ",Mem="
                + dearest.apply(Type::memoryGb).orElseThrow() + "G"
                + dearest.apply(Type::gpus).map(weight -> ",GRES/gpu=" + weight).orElse("");
    }

    private static BigDecimal ratio(BigDecimal numerator, long denominator) {
        return numerator
                .divide(BigDecimal.valueOf(denominator), 4, RoundingMode.HALF_UP)
                .stripTrailingZeros();
    }
}
