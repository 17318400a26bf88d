package hpcbudget.core.metering.rate;

import static java.util.Comparator.naturalOrder;

import hpcbudget.core.cluster.Node;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;

/** What a service unit costs at On-Demand prices. */
public final class ListPrices {
    private ListPrices() {}

    /** For each partition, on its dearest machine whose type and price are known. */
    public static Map<String, Money> perUnit(
            List<Node> nodes, RateCard rates, PriceCache prices, int cpusPerCore, LocalDate today) {
        Map<String, Money> dearest = new HashMap<>();
        for (Node node : nodes) {
            for (String partition : node.partitions()) {
                Optional<ServiceUnits> units = rates.isEmpty(today)
                        ? Optional.of(ServiceUnits.of(node.cpus()).scaled(1, cpusPerCore))
                        : rates.find(today, partition, node.name()).map(NodeType::perHour);
                units.filter(perHour -> perHour.micros() > 0)
                        .flatMap(perHour -> node.instanceType()
                                .flatMap(prices::hourly)
                                .map(price -> price.scaled(ServiceUnits.ONE, perHour)))
                        .ifPresent(price -> dearest.merge(partition, price, BinaryOperator.maxBy(naturalOrder())));
            }
        }
        return dearest;
    }
}
