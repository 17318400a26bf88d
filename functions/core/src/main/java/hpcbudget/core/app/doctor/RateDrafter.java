package hpcbudget.core.app.doctor;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;

import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.Cluster;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Node;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.metering.rate.ChargingRules;
import hpcbudget.core.metering.rate.NodePool;
import hpcbudget.core.metering.rate.NodeType;
import hpcbudget.core.metering.rate.PriceCache;
import hpcbudget.core.policy.BillingWeights;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes a {@link RateDraft}, with a node type for each shape of node. */
public final class RateDrafter {
    private record Shape(NodePool pool, int cpus, long memoryGb, long gpus, List<String> partitions) {
        static Shape of(Node node, SlurmConfig config) {
            return new Shape(
                    NodePool.of(
                            node.name(),
                            String.join("-", node.partitions()),
                            node.instanceType().orElse("")),
                    node.cpus(),
                    config.has(SlurmConfig.Feature.SCHEDULES_MEMORY) ? Math.max(1, node.memoryMb() / 1024) : 0,
                    node.gpus(),
                    node.partitions());
        }
    }

    private final SlurmConfig config;
    private final Map<Shape, List<String>> shapes;
    private final Map<Shape, Money> hourly = new LinkedHashMap<>();
    private final Optional<Map.Entry<Shape, Money>> cheapest;
    private final int unitsPerNodeHour;
    private final List<String> notes;

    /** From a cluster's nodes and their prices. It needs a name only where the site has several. */
    public static RateDraft draft(
            Settings settings, Ports ports, Repositories store, LocalDate today, Optional<String> name) {
        if (settings.clusters().size() > 1) {
            String meant = name.orElseThrow(
                    () -> new BadInputException("each cluster has rates of its own; say with --cluster which of "
                            + Text.list(settings.clusterNames()) + " is meant"));
            return draft(settings.on(meant), ports.on(meant), store, today, name);
        }
        Cluster cluster = ports.cluster()
                .orElseThrow(() -> new BadInputException(
                        "rates are drafted from a cluster's nodes; set cluster.transport, or add --stack NAME"));
        PriceCache prices = new PriceCache(store.dryRun().prices(), ports.catalogue(), settings.corePrice(), today);
        return new RateDrafter(cluster.observe(), prices).draft();
    }

    private RateDrafter(ClusterSnapshot cluster, PriceCache prices) {
        this.config = cluster.config();
        this.shapes = cluster.nodes().stream()
                .filter(node -> !node.partitions().isEmpty())
                .collect(groupingBy(
                        node -> Shape.of(node, config), LinkedHashMap::new, mapping(Node::name, Collectors.toList())));
        if (shapes.isEmpty()) {
            throw new UnavailableException("Slurm lists no nodes.");
        }
        for (Shape shape : shapes.keySet()) {
            if (!shape.pool().instanceType().isEmpty()) {
                prices.hourly(shape.pool().instanceType()).ifPresent(price -> hourly.put(shape, price));
            }
        }
        this.cheapest = hourly.entrySet().stream()
                .min(comparing(each -> each.getValue().scaled(1, each.getKey().cpus())));
        this.unitsPerNodeHour = cheapest.map(Map.Entry::getKey)
                .orElse(shapes.keySet().iterator().next())
                .cpus();
        this.notes = prices.problems().stream().map(Problem::message).toList();
    }

    private RateDraft draft() {
        List<RateDraft.Type> types = new ArrayList<>();
        Map<String, List<RateDraft.Type>> byPartition = new TreeMap<>();
        shapes.forEach((shape, names) -> {
            RateDraft.Type type = type(shape, names);
            types.add(type);
            shape.partitions()
                    .forEach(partition -> byPartition
                            .computeIfAbsent(partition, unused -> new ArrayList<>())
                            .add(type));
        });
        Stream<String> mixed = byPartition.entrySet().stream()
                .filter(each -> each.getValue().size() > 1)
                .map(
                        each -> "Partition " + each.getKey()
                                + " has several kinds of node, and Slurm takes one set of weights for it: these are the dearest.");
        Map<String, String> weights = new TreeMap<>();
        byPartition.forEach((partition, own) -> weights.put(
                partition, BillingWeights.matching(own.stream().map(this::rate).toList())));
        return new RateDraft(
                unitsPerNodeHour,
                types,
                weights.entrySet().stream()
                        .map(each -> new RateDraft.Weights(each.getKey(), each.getValue()))
                        .toList(),
                Stream.concat(notes.stream(), mixed).toList(),
                config.describe(BillingWeights.fix(config, weights, ChargingRules.Combine.MAX)));
    }

    private RateDraft.Type type(Shape shape, List<String> names) {
        NodePool pool = shape.pool();
        Money price = hourly.get(shape);
        boolean alone = shapes.keySet().stream()
                .allMatch(other -> other.equals(shape) || Collections.disjoint(other.partitions(), shape.partitions()));
        return new RateDraft.Type(
                alone
                        ? pool.queue()
                        : pool.queue() + "-" + (pool.resource().isEmpty() ? names.get(0) : pool.resource()),
                alone ? shape.partitions() : List.of(),
                alone ? List.of() : patterns(pool, names),
                shape.cpus(),
                shape.memoryGb(),
                shape.gpus(),
                price == null
                        ? ratio(BigDecimal.valueOf(shape.cpus()), unitsPerNodeHour)
                        : ratio(
                                BigDecimal.valueOf(price.micros()),
                                cheapest.orElseThrow().getValue().micros()),
                price == null
                        ? "no price is known; this factor counts CPUs only"
                        : pool.instanceType() + " at " + price.inFull() + " an hour On-Demand");
    }

    private static List<String> patterns(NodePool pool, List<String> names) {
        return pool.resource().isEmpty()
                ? names
                : Stream.of("st", "dy")
                        .map(kind -> pool.queue() + "-" + kind + "-" + pool.resource() + "-*")
                        .toList();
    }

    private NodeType rate(RateDraft.Type type) {
        return new NodeType(
                type.name(),
                type.partitions(),
                type.nodes(),
                type.cpus(),
                type.memoryGb() * 1024,
                type.gpus(),
                new ServiceUnits(type.factor()
                        .multiply(BigDecimal.valueOf(unitsPerNodeHour))
                        .movePointRight(6)
                        .longValueExact()),
                false,
                ChargingRules.PLAIN,
                null,
                null);
    }

    private static BigDecimal ratio(BigDecimal numerator, long denominator) {
        return numerator
                .divide(BigDecimal.valueOf(denominator), 4, RoundingMode.HALF_UP)
                .stripTrailingZeros();
    }
}
