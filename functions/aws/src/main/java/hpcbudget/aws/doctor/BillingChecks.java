package hpcbudget.aws.doctor;

import static java.util.stream.Collectors.toSet;

import hpcbudget.aws.client.AwsErrors;
import hpcbudget.aws.client.ClusterTags;
import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import hpcbudget.formats.config.CostQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import software.amazon.awssdk.services.costexplorer.CostExplorerClient;
import software.amazon.awssdk.services.costexplorer.model.CostAllocationTag;
import software.amazon.awssdk.services.costexplorer.model.CostAllocationTagStatus;
import software.amazon.awssdk.services.costexplorer.model.CostExplorerException;

/** An inactive tag is no error to Cost Explorer: the cost just comes back untagged, or not at all. */
public final class BillingChecks {
    private final CostExplorerClient client;

    public BillingChecks(CostExplorerClient client) {
        this.client = client;
    }

    public Check tagsAreActive(CostQuery query) {
        return Check.of(
                "The cost tags are active",
                () -> AwsErrors.to("Cost Explorer", () -> {
                    List<String> needed =
                            new ArrayList<>(Stream.ofNullable(query.tag()).toList());
                    if (query.thisClusterOnly()) {
                        needed.add(ClusterTags.CLUSTER);
                    }
                    if (query.byMachine()) {
                        needed.addAll(List.of(ClusterTags.QUEUE, ClusterTags.COMPUTE_RESOURCE, ClusterTags.NODE_TYPE));
                    }
                    return Stream.concat(
                                    inactive(needed),
                                    Stream.ofNullable(query.category()).flatMap(this::undefined))
                            .toList();
                }));
    }

    private Stream<Problem> inactive(List<String> needed) {
        if (needed.isEmpty()) {
            return Stream.empty();
        }
        try {
            Set<String> active = client
                    .listCostAllocationTags(request -> request.tagKeys(needed).status(CostAllocationTagStatus.ACTIVE))
                    .costAllocationTags()
                    .stream()
                    .map(CostAllocationTag::tagKey)
                    .collect(toSet());
            return needed.stream()
                    .filter(tag -> !active.contains(tag))
                    .map(tag -> Problem.failure(
                                    "tag/" + tag,
                                    "The cost tag " + tag + " is not active",
                                    "Until it is, no cost carries it, and cost is missed or lands on the wrong group. Activate it in the management account; that takes up to a day.")
                            .withFix("aws ce update-cost-allocation-tags-status --cost-allocation-tags-status "
                                    + Text.shellWord("TagKey=" + tag + ",Status=Active")));
        } catch (CostExplorerException e) {
            if (!"AccessDeniedException".equals(e.awsErrorDetails().errorCode())) {
                throw e;
            }
            return Stream.of(Problem.warning(
                    "tag/denied",
                    "This account may not list cost tags",
                    "Only a management account can. Have its owner check that these are active: " + Text.list(needed)
                            + "."));
        }
    }

    private Stream<Problem> undefined(String category) {
        boolean defined = client.listCostCategoryDefinitionsPaginator(request -> {}).stream()
                .flatMap(page -> page.costCategoryReferences().stream())
                .anyMatch(each -> each.name().equals(category));
        return defined
                ? Stream.empty()
                : Stream.of(Problem.failure(
                        "category",
                        "There is no cost category " + category,
                        "Define it in the management account, or correct costs.costExplorer.category."));
    }
}
