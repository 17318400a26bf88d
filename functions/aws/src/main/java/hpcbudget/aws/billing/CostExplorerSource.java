package hpcbudget.aws.billing;

import static hpcbudget.aws.billing.CostRequests.absent;
import static hpcbudget.aws.billing.CostRequests.among;
import static hpcbudget.aws.billing.CostRequests.dimension;
import static hpcbudget.aws.billing.CostRequests.request;
import static hpcbudget.aws.billing.CostRequests.tag;
import static hpcbudget.aws.billing.CostRequests.values;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.cluster.ParallelCluster;
import hpcbudget.core.cluster.Pcs;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.metering.bill.AccountBill;
import hpcbudget.core.metering.bill.CostLine;
import hpcbudget.core.metering.bill.CostRules;
import hpcbudget.core.metering.bill.CostSource;
import hpcbudget.core.metering.rate.NodePool;
import hpcbudget.formats.config.CostQuery;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.costexplorer.model.Dimension;
import software.amazon.awssdk.services.costexplorer.model.Expression;
import software.amazon.awssdk.services.costexplorer.model.GetCostAndUsageResponse;
import software.amazon.awssdk.services.costexplorer.model.Granularity;
import software.amazon.awssdk.services.costexplorer.model.Group;
import software.amazon.awssdk.services.costexplorer.model.GroupDefinition;
import software.amazon.awssdk.services.costexplorer.model.GroupDefinitionType;
import software.amazon.awssdk.services.costexplorer.model.MetricValue;
import software.amazon.awssdk.services.costexplorer.model.ResultByTime;

/** The bill. Every page costs a cent, and a query can group on two things at most. */
public final class CostExplorerSource implements CostSource {

    private static final String QUANTITY = "UsageQuantity";
    private static final String INVOICED = "UnblendedCost";

    /** Quantities are added whatever their units, so hours need a query that leaves out gigabytes, and the lines that repeat a usage to discount it. */
    private static final List<Expression> RUNNING_HOURS = List.of(
            among(Dimension.USAGE_TYPE_GROUP, List.of("EC2: Running Hours")),
            among(Dimension.RECORD_TYPE, List.of("Usage", "DiscountedUsage", "SavingsPlanCoveredUsage")));

    private final CostExplorer explorer;
    private final CostRules.Idle idle;
    private final CostQuery query;
    private final BilledClusters clusters;
    private final Region region;

    public CostExplorerSource(
            CostExplorer explorer, CostQuery query, CostRules.Idle idle, BilledClusters clusters, Region region) {
        this.region = region;
        this.explorer = explorer;
        this.idle = idle;
        this.query = query;
        this.clusters = clusters;
    }

    /** A day's cost for one combination of the values that were grouped on. */
    private record Cell(LocalDate day, List<String> values) {}

    /** Each query after the first breaks down the part that the one before could not name, so no cost is in two. */
    @Override
    public List<CostLine> read(DateRange days) {
        List<CostLine> lines = new ArrayList<>();
        List<Expression> filters = filters();
        byGroup().ifPresent(group -> {
            costs(days, List.of(group), filters)
                    .forEach((cell, cost) ->
                            lines.add(new CostLine(cell.day(), cell.values().get(0), cost)));
            filters.add(absent(group));
        });
        if (query.byMachine()) {
            lines.removeIf(line -> line.group().isEmpty());
            if (clusters.mayHaveQueues()) {
                lines.addAll(byQueue(days, filters));
                filters.add(absent(tag(ParallelCluster.QUEUE_TAG)));
            }
            if (!clusters.pcsClusters().isEmpty()) {
                lines.addAll(byNodeGroup(days, filters));
                filters.add(absent(tag(Pcs.NODE_GROUP_TAG)));
            }
            lines.addAll(byInstanceType(days, filters));
        }
        return lines;
    }

    /** Asks for one page of what {@link #read} asks first. False if that is the whole answer, and none of its cost could go to a group. */
    public boolean hasCostForGroups(DateRange days) {
        List<GroupDefinition> groupBy = List.of(
                byGroup().orElse(tag(clusters.mayHaveQueues() ? ParallelCluster.QUEUE_TAG : Pcs.NODE_GROUP_TAG)));
        GetCostAndUsageResponse page =
                explorer.ask(client -> client.getCostAndUsage(request(days, metric(), groupBy, filters())));
        return page.nextPageToken() != null
                || page.resultsByTime().stream()
                        .flatMap(day -> day.groups().stream())
                        .anyMatch(group -> !amount(group).isZero()
                                && (query.byMachine()
                                        || !values(group, groupBy).get(0).isEmpty()));
    }

    /** The unblended cost, with its lines for discounts, is what AWS invoices. */
    @Override
    public AccountBill wholeAccount(DateRange days) {
        List<ResultByTime> periods = explorer.costAndUsage(request(
                        days,
                        metric(),
                        List.of(dimension(Dimension.RECORD_TYPE), dimension(Dimension.LINKED_ACCOUNT)),
                        query.linkedAccounts().isEmpty()
                                ? List.of()
                                : List.of(among(Dimension.LINKED_ACCOUNT, query.linkedAccounts())))
                .toBuilder()
                .granularity(Granularity.MONTHLY)
                .metrics(Stream.of(metric(), INVOICED).distinct().toList())
                .build());
        List<Group> groups =
                periods.stream().flatMap(period -> period.groups().stream()).toList();
        Function<Predicate<String>, Money> sum = type -> Money.sum(
                groups.stream().filter(group -> type.test(group.keys().get(0))).map(this::amount));
        boolean leavesOutSupport = query.thisClusterOnly()
                || !query.services().isEmpty()
                || !query.instanceTypes().isEmpty();
        return new AccountBill(
                sum.apply(type -> true),
                sum.apply(Set.of("Credit", "Refund")::contains),
                sum.apply("Tax"::equals),
                periods.stream()
                        .anyMatch(period -> Boolean.TRUE.equals(period.estimated())
                                && !period.groups().isEmpty()),
                new AccountBill.Invoiced(
                        groups.stream()
                                .map(group -> group.keys().get(1))
                                .distinct()
                                .sorted()
                                .toList(),
                        Money.sum(groups.stream().map(group -> amount(group, INVOICED))),
                        leavesOutSupport ? sum.apply("Support"::equals) : Money.ZERO));
    }

    @Override
    public boolean billedPerRequest() {
        return true;
    }

    @Override
    public String key() {
        return basis() + (needsHours() ? ", with running hours" : "");
    }

    @Override
    public String basis() {
        return Text.word(query.metric()) + " cost"
                + byGroup().map(group -> " by " + group.key()).orElse("") + (query.byMachine() ? " by machine" : "")
                + ", without credits, refunds and tax"
                + (query.thisClusterOnly() ? ", of cluster " + String.join(" and ", clusters.all()) : "")
                + Stream.of(query.services(), query.instanceTypes(), query.linkedAccounts())
                        .filter(values -> !values.isEmpty())
                        .map(values -> ", for " + String.join(" and ", values))
                        .collect(joining());
    }

    private boolean needsHours() {
        return query.byMachine() && idle == CostRules.Idle.SEPARATE;
    }

    private List<CostLine> byQueue(DateRange days, List<Expression> filters) {
        return byPool(
                days,
                List.of(tag(ParallelCluster.QUEUE_TAG), tag(ParallelCluster.RESOURCE_TAG)),
                filters,
                values -> new NodePool(values.get(0), values.get(1), ""),
                values -> false);
    }

    private List<CostLine> byNodeGroup(DateRange days, List<Expression> filters) {
        return byPool(
                days,
                List.of(tag(Pcs.NODE_GROUP_TAG)),
                filters,
                values -> new NodePool("", values.get(0), ""),
                values -> clusters.loginGroups().contains(values.get(0)));
    }

    /** Cost that lacks the first of the tags is left for the next query. */
    private List<CostLine> byPool(
            DateRange days,
            List<GroupDefinition> groupBy,
            List<Expression> filters,
            Function<List<String>, NodePool> poolOf,
            Predicate<List<String>> overhead) {
        Map<Cell, Money> costs = costs(days, groupBy, filters);
        costs.keySet().removeIf(cell -> cell.values().get(0).isEmpty());
        Map<Cell, Long> seconds = costs.isEmpty() ? Map.of() : machineSeconds(days, groupBy, filters);
        return lines(costs, seconds, poolOf, overhead);
    }

    private List<CostLine> byInstanceType(DateRange days, List<Expression> filters) {
        List<GroupDefinition> groupBy = List.of(tag(ParallelCluster.NODE_TYPE_TAG), dimension(Dimension.INSTANCE_TYPE));
        Map<Cell, Money> costs = costs(days, groupBy, filters);
        Predicate<List<String>> overhead = values -> CostLine.isOverhead(values.get(0));
        Map<Cell, Long> seconds = costs.keySet().stream().map(Cell::values).allMatch(overhead)
                ? Map.of()
                : machineSeconds(days, groupBy, filters);
        return lines(
                costs, seconds, values -> new NodePool("", "", values.get(1).replace("NoInstanceType", "")), overhead);
    }

    private static List<CostLine> lines(
            Map<Cell, Money> costs,
            Map<Cell, Long> seconds,
            Function<List<String>, NodePool> poolOf,
            Predicate<List<String>> overhead) {
        List<CostLine> lines = new ArrayList<>();
        costs.forEach((cell, cost) -> lines.add(new CostLine(
                cell.day(),
                "",
                cost,
                poolOf.apply(cell.values()),
                overhead.test(cell.values()),
                seconds.getOrDefault(cell, 0L))));
        return lines;
    }

    private Expression ofTheClusters() {
        // Part of the bill would pass for the whole, and give back money that has been spent.
        if (!clusters.withoutId().isEmpty()) {
            throw new UnavailableException(
                    "The stack does not have " + Text.list(clusters.withoutId())
                            + ", so that cost cannot be picked out. Add it to -c clusters=, or put the id of a PCS cluster that is gone in costs.costExplorer.earlierClusters.");
        }
        List<Expression> tagged = clusters.byTag().entrySet().stream()
                .map(each -> Expression.builder()
                        .tags(tag -> tag.key(each.getKey()).values(each.getValue()))
                        .build())
                .toList();
        return tagged.size() == 1
                ? tagged.get(0)
                : Expression.builder().or(tagged).build();
    }

    private Optional<GroupDefinition> byGroup() {
        return Optional.ofNullable(query.tag())
                .map(CostRequests::tag)
                .or(() -> Optional.ofNullable(query.category())
                        .map(name -> GroupDefinition.builder()
                                .type(GroupDefinitionType.COST_CATEGORY)
                                .key(name)
                                .build()));
    }

    private List<Expression> filters() {
        List<Expression> filters = new ArrayList<>(List.of(Expression.builder()
                .not(among(Dimension.RECORD_TYPE, List.of("Credit", "Refund", "Tax")))
                .build()));
        if (query.thisClusterOnly()) {
            filters.add(ofTheClusters());
            // Another region can have a cluster of the same name.
            filters.add(among(Dimension.REGION, List.of(region.id())));
        }
        if (!query.services().isEmpty()) {
            filters.add(among(Dimension.SERVICE, query.services()));
        }
        if (!query.instanceTypes().isEmpty()) {
            filters.add(among(Dimension.INSTANCE_TYPE, query.instanceTypes()));
        }
        if (!query.linkedAccounts().isEmpty()) {
            filters.add(among(Dimension.LINKED_ACCOUNT, query.linkedAccounts()));
        }
        return filters;
    }

    private Map<Cell, Money> costs(DateRange days, List<GroupDefinition> groupBy, List<Expression> filters) {
        Map<Cell, Money> cells = new LinkedHashMap<>();
        for (ResultByTime day : explorer.costAndUsage(request(days, metric(), groupBy, filters))) {
            day.groups().forEach(group -> cells.merge(cell(day, group, groupBy), amount(group), Money::plus));
        }
        cells.values().removeIf(Money::isZero);
        return cells;
    }

    private Map<Cell, Long> machineSeconds(DateRange days, List<GroupDefinition> groupBy, List<Expression> filters) {
        if (!needsHours()) {
            return Map.of();
        }
        Map<Cell, Long> cells = new HashMap<>();
        List<Expression> running =
                Stream.concat(filters.stream(), RUNNING_HOURS.stream()).toList();
        for (ResultByTime day : explorer.costAndUsage(request(days, QUANTITY, groupBy, running))) {
            for (Group group : day.groups()) {
                MetricValue hours = group.metrics().get(QUANTITY);
                if (hours != null) {
                    cells.merge(cell(day, group, groupBy), CostLine.seconds(new BigDecimal(hours.amount())), Long::sum);
                }
            }
        }
        return cells;
    }

    private static Cell cell(ResultByTime day, Group group, List<GroupDefinition> groupBy) {
        return new Cell(LocalDate.parse(day.timePeriod().start()), values(group, groupBy));
    }

    private Money amount(Group group) {
        return amount(group, metric());
    }

    private static Money amount(Group group, String metric) {
        MetricValue value = group.metrics().get(metric);
        if (value == null || !"USD".equals(value.unit())) {
            throw new UnavailableException("Cost Explorer gave no " + metric + " in US dollars for "
                    + Text.quote(group.keys().toString()) + ".");
        }
        return Money.of(value.amount());
    }

    private String metric() {
        return switch (query.metric()) {
            case AMORTIZED -> "AmortizedCost";
            case NET_AMORTIZED -> "NetAmortizedCost";
            case UNBLENDED -> INVOICED;
            case NET_UNBLENDED -> "NetUnblendedCost";
        };
    }
}
