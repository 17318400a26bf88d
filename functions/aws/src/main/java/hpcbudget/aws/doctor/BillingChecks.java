package hpcbudget.aws.doctor;

import static java.util.stream.Collectors.toSet;

import hpcbudget.aws.billing.BilledClusters;
import hpcbudget.aws.billing.CostExplorer;
import hpcbudget.aws.billing.CostExplorerSource;
import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import hpcbudget.formats.config.CostQuery;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import software.amazon.awssdk.services.costexplorer.model.CostAllocationTag;
import software.amazon.awssdk.services.costexplorer.model.CostAllocationTagStatus;

/** Whether the bill can be read, and names the groups. An inactive tag is no error to Cost Explorer: the cost just comes back untagged, or not at all. */
public final class BillingChecks {
    private static final int DAYS_READ = 14;

    private final CostExplorer explorer;

    public BillingChecks(CostExplorer explorer) {
        this.explorer = explorer;
    }

    /** Listing tags and reading the bill are separate rights, so only a read shows that the bill can be read. It costs a cent. */
    public static Check billCanBeRead(CostExplorerSource bill, LocalDate today) {
        DateRange days = new DateRange(today.minusDays(DAYS_READ - 1), today);
        return Check.of(
                "The bill can be read",
                () -> bill.hasCostForGroups(days)
                        ? List.of()
                        : List.of(
                                Problem.warning(
                                        "bill/empty",
                                        "The bill has no cost for any group",
                                        "From " + days + ", there is none in the " + bill.basis()
                                                + ". If jobs ran, a cost tag is not active, or a name or filter under costs.costExplorer is wrong.")));
    }

    /** Only PCS's own interface says which launch templates serve a queue, and the stack has no rights to that. */
    public static Check queuesOfPcs(String cluster, String groupTag) {
        return new Check(
                "A group's queue on " + cluster + " is closed to others",
                List.of(Problem.warning(
                        "queue/pcs",
                        "Queues were not checked",
                        "PCS does not tag machines with their queue. If a compute node group's launch template has the tag "
                                + groupTag
                                + ", see that each queue that it serves names only that group in AllowAccounts.")));
    }

    public Check tagsAreActive(CostQuery query, BilledClusters clusters) {
        List<String> tags = new ArrayList<>(Stream.ofNullable(query.tag()).toList());
        tags.addAll(clusters.tagsFor(query));
        return Check.of(
                "The cost tags are active",
                () -> Stream.concat(
                                inactive(tags),
                                Stream.ofNullable(query.category()).flatMap(this::undefined))
                        .toList());
    }

    private Stream<Problem> inactive(List<String> needed) {
        if (needed.isEmpty()) {
            return Stream.empty();
        }
        try {
            Set<String> active = explorer
                    .ask(client -> client.listCostAllocationTags(
                            request -> request.tagKeys(needed).status(CostAllocationTagStatus.ACTIVE)))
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
        } catch (CostExplorer.Denied denial) {
            return askThePayer("tag/denied", "cost tags", denial, "these are active: " + Text.list(needed));
        }
    }

    private Stream<Problem> undefined(String category) {
        try {
            boolean defined = explorer.ask(client -> client.listCostCategoryDefinitionsPaginator(request -> {}).stream()
                    .flatMap(page -> page.costCategoryReferences().stream())
                    .anyMatch(each -> each.name().equals(category)));
            return defined
                    ? Stream.empty()
                    : Stream.of(Problem.failure(
                            "category",
                            "There is no cost category " + category,
                            "Define it in the management account, or correct costs.costExplorer.category."));
        } catch (CostExplorer.Denied denial) {
            return askThePayer("category/denied", "cost categories", denial, "there is a cost category " + category);
        }
    }

    /** A member account can never make these lists, and needs neither to read its bill. */
    private static Stream<Problem> askThePayer(String key, String listed, CostExplorer.Denied denial, String question) {
        return Stream.of(Problem.warning(
                key,
                "This account may not list " + listed,
                "Cost Explorer said: " + denial.answer() + " Have the owner of the management account check that "
                        + question + "."));
    }
}
