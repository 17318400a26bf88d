package hpcbudget.aws.billing;

import static java.util.stream.Collectors.joining;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import hpcbudget.aws.client.AwsErrors;
import hpcbudget.aws.client.ClusterTags;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.metering.bill.AccountBill;
import hpcbudget.core.metering.bill.CostLine;
import hpcbudget.core.metering.bill.CostSource;
import hpcbudget.core.metering.rate.NodePool;
import hpcbudget.formats.config.CostQuery;
import hpcbudget.formats.input.Spelling;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.costexplorer.CostExplorerClient;
import software.amazon.awssdk.services.costexplorer.model.Dimension;
import software.amazon.awssdk.services.costexplorer.model.Expression;
import software.amazon.awssdk.services.costexplorer.model.GetCostAndUsageRequest;
import software.amazon.awssdk.services.costexplorer.model.GetCostAndUsageResponse;
import software.amazon.awssdk.services.costexplorer.model.Granularity;
import software.amazon.awssdk.services.costexplorer.model.Group;
import software.amazon.awssdk.services.costexplorer.model.GroupDefinition;
import software.amazon.awssdk.services.costexplorer.model.GroupDefinitionType;
import software.amazon.awssdk.services.costexplorer.model.LimitExceededException;
import software.amazon.awssdk.services.costexplorer.model.MatchOption;
import software.amazon.awssdk.services.costexplorer.model.MetricValue;
import software.amazon.awssdk.services.costexplorer.model.ResultByTime;

/** The bill. Every page costs a cent, and a query can group on two things at most. */
public final class CostExplorerSource implements CostSource {
    /** The SDK does not count this as throttling, and so does not retry it. */
    private static final RetryPolicy<Object> WHEN_THROTTLED = RetryPolicy.builder()
            .handle(LimitExceededException.class)
            .withBackoff(Duration.ofMillis(250), Duration.ofSeconds(8))
            .withJitter(0.25)
            .withMaxAttempts(6)
            .build();

    private static final String QUANTITY = "UsageQuantity";

    private final CostExplorerClient client;
    private final CostQuery query;
    private final String cluster;
    private final Region region;

    public CostExplorerSource(CostExplorerClient client, CostQuery query, String cluster, Region region) {
        this.region = region;
        this.client = client;
        this.query = query;
        this.cluster = cluster;
    }

    /** A day's cost for one combination of the values that were grouped on. */
    private record Cell(LocalDate day, List<String> values) {}

    private record Billed(Money cost, long seconds, boolean estimated) {
        Billed plus(Billed other) {
            return new Billed(cost.plus(other.cost), seconds + other.seconds, estimated || other.estimated);
        }
    }

    /** Each query after the first breaks down the part that the one before could not name, so no cost is in two. */
    @Override
    public List<CostLine> read(DateRange days) {
        List<CostLine> lines = new ArrayList<>();
        List<Expression> filters = filters();
        byGroup().ifPresent(group -> {
            ask(days, List.of(group), filters)
                    .forEach((cell, billed) ->
                            lines.add(new CostLine(cell.day(), cell.values().get(0), billed.cost())));
            filters.add(absent(group));
        });
        if (query.byMachine()) {
            lines.removeIf(line -> line.group().isEmpty());
            ask(days, List.of(tag(ClusterTags.QUEUE), tag(ClusterTags.COMPUTE_RESOURCE)), filters)
                    .forEach((cell, billed) -> {
                        NodePool pool =
                                new NodePool(cell.values().get(0), cell.values().get(1), "");
                        if (!pool.queue().isEmpty()) {
                            lines.add(new CostLine(cell.day(), "", billed.cost(), pool, false, billed.seconds()));
                        }
                    });
            filters.add(absent(tag(ClusterTags.QUEUE)));
            GroupDefinition instanceType = GroupDefinition.builder()
                    .type(GroupDefinitionType.DIMENSION)
                    .key(Dimension.INSTANCE_TYPE.toString())
                    .build();
            ask(days, List.of(tag(ClusterTags.NODE_TYPE), instanceType), filters)
                    .forEach((cell, billed) -> lines.add(new CostLine(
                            cell.day(),
                            "",
                            billed.cost(),
                            new NodePool("", "", cell.values().get(1).replace("NoInstanceType", "")),
                            CostLine.isOverhead(cell.values().get(0)),
                            billed.seconds())));
        }
        return lines;
    }

    @Override
    public AccountBill wholeAccount(DateRange days) {
        Map<Cell, Billed> cells = ask(
                days,
                List.of(GroupDefinition.builder()
                        .type(GroupDefinitionType.DIMENSION)
                        .key(Dimension.RECORD_TYPE.toString())
                        .build()),
                query.linkedAccounts().isEmpty()
                        ? List.of()
                        : List.of(among(Dimension.LINKED_ACCOUNT, query.linkedAccounts())));
        Function<Predicate<String>, Money> sum = type -> Money.sum(cells.entrySet().stream()
                .filter(cell -> type.test(cell.getKey().values().get(0)))
                .map(cell -> cell.getValue().cost()));
        return new AccountBill(
                sum.apply(type -> true),
                sum.apply(Set.of("Credit", "Refund")::contains),
                sum.apply("Tax"::equals),
                cells.values().stream().anyMatch(Billed::estimated));
    }

    @Override
    public boolean billedPerRequest() {
        return true;
    }

    @Override
    public String key() {
        return Spelling.of(query.metric()) + " cost"
                + byGroup().map(group -> " by " + group.key()).orElse("") + (query.byMachine() ? " by machine" : "")
                + ", without credits, refunds and tax"
                + (query.thisClusterOnly() ? ", of cluster " + String.join(" and ", clusters()) : "")
                + Stream.of(query.services(), query.instanceTypes(), query.linkedAccounts())
                        .filter(values -> !values.isEmpty())
                        .map(values -> ", for " + String.join(" and ", values))
                        .collect(joining());
    }

    private List<String> clusters() {
        return Stream.concat(Stream.of(cluster), query.earlierClusters().stream())
                .toList();
    }

    private Optional<GroupDefinition> byGroup() {
        return Optional.ofNullable(query.tag())
                .map(CostExplorerSource::tag)
                .or(() -> Optional.ofNullable(query.category())
                        .map(name -> GroupDefinition.builder()
                                .type(GroupDefinitionType.COST_CATEGORY)
                                .key(name)
                                .build()));
    }

    private static GroupDefinition tag(String key) {
        return GroupDefinition.builder().type(GroupDefinitionType.TAG).key(key).build();
    }

    private static Expression absent(GroupDefinition group) {
        return group.type() == GroupDefinitionType.TAG
                ? Expression.builder()
                        .tags(tag -> tag.key(group.key()).matchOptions(MatchOption.ABSENT))
                        .build()
                : Expression.builder()
                        .costCategories(category -> category.key(group.key()).matchOptions(MatchOption.ABSENT))
                        .build();
    }

    private List<Expression> filters() {
        List<Expression> filters = new ArrayList<>(List.of(Expression.builder()
                .not(among(Dimension.RECORD_TYPE, List.of("Credit", "Refund", "Tax")))
                .build()));
        if (query.thisClusterOnly()) {
            filters.add(Expression.builder()
                    .tags(tag -> tag.key(ClusterTags.CLUSTER).values(clusters()))
                    .build());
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

    private static Expression among(Dimension dimension, List<String> values) {
        return Expression.builder()
                .dimensions(each -> each.key(dimension).values(values))
                .build();
    }

    private Map<Cell, Billed> ask(DateRange days, List<GroupDefinition> groupBy, List<Expression> filters) {
        GetCostAndUsageRequest first = GetCostAndUsageRequest.builder()
                .timePeriod(period -> period.start(days.first().toString())
                        .end(days.last().plusDays(1).toString()))
                .granularity(Granularity.DAILY)
                .metrics(metric(), QUANTITY)
                .groupBy(groupBy)
                .filter(
                        filters.isEmpty()
                                ? null
                                : filters.size() == 1
                                        ? filters.get(0)
                                        : Expression.builder().and(filters).build())
                .build();
        Map<Cell, Billed> cells = new LinkedHashMap<>();
        String token = null;
        do {
            GetCostAndUsageRequest request =
                    first.toBuilder().nextPageToken(token).build();
            GetCostAndUsageResponse page = AwsErrors.to(
                    "Cost Explorer", () -> Failsafe.with(WHEN_THROTTLED).get(() -> client.getCostAndUsage(request)));
            for (ResultByTime day : page.resultsByTime()) {
                for (Group group : day.groups()) {
                    cells.merge(
                            new Cell(LocalDate.parse(day.timePeriod().start()), values(group, groupBy)),
                            new Billed(amount(group), seconds(group), Boolean.TRUE.equals(day.estimated())),
                            Billed::plus);
                }
            }
            token = page.nextPageToken();
        } while (token != null && !token.isEmpty());
        cells.values().removeIf(billed -> billed.cost().isZero());
        return cells;
    }

    /** A tag comes back as {@code key$value}, and either part may hold a dollar sign of its own. */
    private static List<String> values(Group group, List<GroupDefinition> groupBy) {
        return IntStream.range(0, groupBy.size())
                .mapToObj(index -> {
                    String prefix = groupBy.get(index).key() + "$";
                    String key = group.keys().get(index);
                    return key.startsWith(prefix) ? key.substring(prefix.length()) : key;
                })
                .toList();
    }

    private Money amount(Group group) {
        MetricValue value = group.metrics().get(metric());
        if (value == null || !"USD".equals(value.unit())) {
            throw new UnavailableException("Cost Explorer gave no " + metric() + " in US dollars for "
                    + Text.quote(group.keys().toString()) + ".");
        }
        return Money.of(value.amount());
    }

    /** Where usage of several kinds is added up, such as hours and gigabytes, the sum has no unit and means nothing. */
    private static long seconds(Group group) {
        MetricValue value = group.metrics().get(QUANTITY);
        return value == null || !"Hrs".equals(value.unit()) ? 0 : CostLine.seconds(new BigDecimal(value.amount()));
    }

    private String metric() {
        return switch (query.metric()) {
            case AMORTIZED -> "AmortizedCost";
            case NET_AMORTIZED -> "NetAmortizedCost";
            case UNBLENDED -> "UnblendedCost";
            case NET_UNBLENDED -> "NetUnblendedCost";
        };
    }
}
