package hpcbudget.aws.billing;

import hpcbudget.core.common.DateRange;
import java.util.List;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.costexplorer.model.Dimension;
import software.amazon.awssdk.services.costexplorer.model.Expression;
import software.amazon.awssdk.services.costexplorer.model.GetCostAndUsageRequest;
import software.amazon.awssdk.services.costexplorer.model.Granularity;
import software.amazon.awssdk.services.costexplorer.model.Group;
import software.amazon.awssdk.services.costexplorer.model.GroupDefinition;
import software.amazon.awssdk.services.costexplorer.model.GroupDefinitionType;
import software.amazon.awssdk.services.costexplorer.model.MatchOption;

/** Cost Explorer's spelling of groupings, filters and requests. */
final class CostRequests {
    private CostRequests() {}

    static GroupDefinition tag(String key) {
        return GroupDefinition.builder().type(GroupDefinitionType.TAG).key(key).build();
    }

    static GroupDefinition dimension(Dimension dimension) {
        return GroupDefinition.builder()
                .type(GroupDefinitionType.DIMENSION)
                .key(dimension.toString())
                .build();
    }

    static Expression absent(GroupDefinition group) {
        return group.type() == GroupDefinitionType.TAG
                ? Expression.builder()
                        .tags(tag -> tag.key(group.key()).matchOptions(MatchOption.ABSENT))
                        .build()
                : Expression.builder()
                        .costCategories(category -> category.key(group.key()).matchOptions(MatchOption.ABSENT))
                        .build();
    }

    static Expression among(Dimension dimension, List<String> values) {
        return Expression.builder()
                .dimensions(each -> each.key(dimension).values(values))
                .build();
    }

    static GetCostAndUsageRequest request(
            DateRange days, String metric, List<GroupDefinition> groupBy, List<Expression> filters) {
        return GetCostAndUsageRequest.builder()
                .timePeriod(period -> period.start(days.first().toString())
                        .end(days.last().plusDays(1).toString()))
                .granularity(Granularity.DAILY)
                .metrics(metric)
                .groupBy(groupBy)
                .filter(
                        switch (filters.size()) {
                            case 0 -> null;
                            case 1 -> filters.get(0);
                            default -> Expression.builder().and(filters).build();
                        })
                .build();
    }

    /** A tag comes back as {@code key$value}, and either part may hold a dollar sign of its own. */
    static List<String> values(Group group, List<GroupDefinition> groupBy) {
        return IntStream.range(0, groupBy.size())
                .mapToObj(index -> {
                    String prefix = groupBy.get(index).key() + "$";
                    String key = group.keys().get(index);
                    return key.startsWith(prefix) ? key.substring(prefix.length()) : key;
                })
                .toList();
    }
}
