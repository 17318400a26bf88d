package hpcbudget.core.app;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.check.Gap;
import hpcbudget.core.cluster.check.LimitBypassCheck;
import hpcbudget.core.cluster.check.Protection;
import hpcbudget.core.cluster.check.QueueAccessCheck;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.metering.bill.CostRules;
import hpcbudget.core.metering.history.Departments;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.PolicyInputs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The one answer to whether each group's limits bind, and how far it can go where they do not. A cycle and the doctor both ask here. */
public final class Gaps {
    /** For a cycle that could not look at the cluster. */
    public static final Gaps UNKNOWN = new Gaps(false, List.of());

    private final boolean checked;
    private final List<Gap> all;
    private final Map<GroupName, List<Gap>> byGroup;

    private Gaps(boolean checked, List<Gap> all) {
        this.checked = checked;
        this.all = all;
        this.byGroup = all.stream().collect(groupingBy(Gap::group));
    }

    /** The proposals say which limits each group has. Their values do not matter. */
    public static Gaps find(
            Settings settings,
            List<Policy> policies,
            PolicyInputs inputs,
            List<Proposal> proposals,
            Map<String, Set<String>> queueTags) {
        ClusterSnapshot cluster = inputs.cluster().orElse(null);
        if (cluster == null) {
            return UNKNOWN;
        }
        Departments departments = settings.departments(inputs.today());
        QueueAccessCheck queues = new QueueAccessCheck(cluster, inputs.directory(), queueTags, departments::parentOf);
        List<Gap> gaps = new ArrayList<>(overridden(cluster, inputs.directory(), proposals));
        policies.forEach(policy -> gaps.addAll(policy.gaps(inputs, cluster)));
        gaps.addAll(departments.misplaced(cluster));
        gaps.addAll(queues.open());
        if (settings.costs().split() == CostRules.Split.NONE) {
            gaps.addAll(queues.untagged());
        }
        return new Gaps(true, gaps);
    }

    private static List<Gap> overridden(ClusterSnapshot cluster, GroupDirectory directory, List<Proposal> proposals) {
        LimitBypassCheck bypasses = new LimitBypassCheck(cluster);
        // A reserve names its own gaps, in dollars.
        return proposals.stream()
                .filter(proposal -> !proposal.source().isReserve()
                        && proposal.target().field().isLimit())
                .flatMap(proposal -> Optional.ofNullable(proposal.group()).flatMap(directory::named).stream()
                        .flatMap(group -> bypasses.around(proposal.target()).stream()
                                .map(cause -> Gap.bypass(
                                        group,
                                        cause.failing(group.enforced()),
                                        "There is no known bound on what such jobs spend."))))
                .distinct()
                .toList();
    }

    public Protection of(Group group) {
        return checked ? Protection.of(byGroup.getOrDefault(group.name(), List.of())) : Protection.UNKNOWN;
    }

    /** Each cause once, with its worst cases. Where the limits themselves hold, it is only a warning, and names the groups. */
    public List<Problem> problems() {
        return byCause()
                .map(gaps -> {
                    Problem cause = gaps.get(0).cause();
                    boolean bypass = gaps.get(0).kind() == Gap.Kind.BYPASS;
                    String message = (bypass ? "" : groups(gaps) + " could overspend. ") + cause.message() + " "
                            + worstCases(gaps);
                    return new Problem(
                            cause.key(),
                            bypass && gaps.stream().anyMatch(gap -> gap.cause().failure()),
                            cause.title(),
                            message,
                            cause.fix());
                })
                .toList();
    }

    /** The groups that each cause concerns, for a report that has given the causes in full. */
    public List<Problem> summaries() {
        return byCause()
                .map(gaps -> Problem.warning(
                        gaps.get(0).cause().key(),
                        gaps.get(0).cause().title(),
                        groups(gaps) + " could overspend. " + worstCases(gaps)))
                .toList();
    }

    private Stream<List<Gap>> byCause() {
        return all.stream()
                .collect(groupingBy(gap -> gap.cause().key(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream();
    }

    private static String groups(List<Gap> gaps) {
        return Text.list(gaps.stream().map(Gap::group).distinct().toList());
    }

    private static String worstCases(List<Gap> gaps) {
        Map<String, List<Gap>> alike =
                gaps.stream().collect(groupingBy(Gap::worstCase, LinkedHashMap::new, Collectors.toList()));
        return alike.entrySet().stream()
                .map(each -> each.getKey() + (alike.size() == 1 ? "" : " (" + groups(each.getValue()) + ")"))
                .collect(joining(" "));
    }
}
