package hpcbudget.aws.adapter;

import static java.util.stream.Collectors.joining;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import hpcbudget.core.cost.CostLine;
import hpcbudget.core.cost.CostSource;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.Money;
import hpcbudget.core.value.Text;
import hpcbudget.core.value.Unavailable;
import hpcbudget.formats.config.CostQuery;
import hpcbudget.formats.input.Spelling;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
import software.amazon.awssdk.services.costexplorer.model.MetricValue;
import software.amazon.awssdk.services.costexplorer.model.ResultByTime;

/** The bill, from one grouped query. Every page costs a cent. */
public final class CostExplorerSource implements CostSource {
    /** The SDK does not count this as throttling, and so does not retry it. */
    private static final RetryPolicy<Object> WHEN_THROTTLED = RetryPolicy.builder()
            .handle(LimitExceededException.class)
            .withBackoff(Duration.ofMillis(250), Duration.ofSeconds(8))
            .withJitter(0.25)
            .withMaxAttempts(6)
            .build();

    private final CostExplorerClient client;
    private final CostQuery query;
    private final String cluster;

    public CostExplorerSource(CostExplorerClient client, CostQuery query, String cluster) {
        this.client = client;
        this.query = query;
        this.cluster = cluster;
    }

    /** A day's cost for one combination of the values that were grouped on. */
    private record Cell(LocalDate day, List<String> values) {}

    @Override
    public List<CostLine> read(DateRange days) {
        List<CostLine> lines = new ArrayList<>();
        ask(days, List.of(byGroup()), filters())
                .forEach((cell, amount) ->
                        lines.add(new CostLine(cell.day(), cell.values().get(0), amount)));
        return lines;
    }

    @Override
    public boolean metered() {
        return true;
    }

    @Override
    public String basis() {
        return Spelling.of(query.metric()) + " cost by " + byGroup().key() + ", without credits, refunds and tax"
                + (query.thisClusterOnly() ? ", of cluster " + cluster : "")
                + Stream.of(query.services(), query.instanceTypes(), query.linkedAccounts())
                        .filter(values -> !values.isEmpty())
                        .map(values -> ", for " + String.join(" and ", values))
                        .collect(joining());
    }

    private GroupDefinition byGroup() {
        return query.tag() != null
                ? GroupDefinition.builder()
                        .type(GroupDefinitionType.TAG)
                        .key(query.tag())
                        .build()
                : GroupDefinition.builder()
                        .type(GroupDefinitionType.COST_CATEGORY)
                        .key(query.category())
                        .build();
    }

    private List<Expression> filters() {
        List<Expression> filters = new ArrayList<>(List.of(Expression.builder()
                .not(among(Dimension.RECORD_TYPE, List.of("Credit", "Refund", "Tax")))
                .build()));
        if (query.thisClusterOnly()) {
            filters.add(Expression.builder()
                    .tags(tag -> tag.key(ClusterTags.CLUSTER).values(cluster))
                    .build());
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

    private Map<Cell, Money> ask(DateRange days, List<GroupDefinition> groupBy, List<Expression> filters) {
        GetCostAndUsageRequest first = GetCostAndUsageRequest.builder()
                .timePeriod(period -> period.start(days.first().toString())
                        .end(days.last().plusDays(1).toString()))
                .granularity(Granularity.DAILY)
                .metrics(metric())
                .groupBy(groupBy)
                .filter(
                        filters.size() == 1
                                ? filters.get(0)
                                : Expression.builder().and(filters).build())
                .build();
        Map<Cell, Money> cells = new LinkedHashMap<>();
        String token = null;
        do {
            GetCostAndUsageRequest request =
                    first.toBuilder().nextPageToken(token).build();
            GetCostAndUsageResponse page = Calls.to(
                    "Cost Explorer", () -> Failsafe.with(WHEN_THROTTLED).get(() -> client.getCostAndUsage(request)));
            for (ResultByTime day : page.resultsByTime()) {
                for (Group group : day.groups()) {
                    cells.merge(
                            new Cell(LocalDate.parse(day.timePeriod().start()), values(group, groupBy)),
                            amount(group),
                            Money::plus);
                }
            }
            token = page.nextPageToken();
        } while (token != null && !token.isEmpty());
        cells.values().removeIf(Money::isZero);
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
            throw new Unavailable("Cost Explorer gave no " + metric() + " in US dollars for "
                    + Text.quote(group.keys().toString()) + ".");
        }
        return Money.of(value.amount());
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
