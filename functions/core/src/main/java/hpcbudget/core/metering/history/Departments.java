package hpcbudget.core.metering.history;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.check.Gap;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.RowVersions;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.job.DailyUsage;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Groups under a parent. A parent is a group like any other whose spend includes its children's, so its limit in Slurm caps them together. */
public final class Departments {
    private record Tie(Group child, Group parent) {}

    private final List<Tie> ties = new ArrayList<>();
    private final Map<GroupName, Group> parents = new HashMap<>();
    private final Map<GroupName, List<Group>> children = new HashMap<>();

    public Departments(List<BudgetRow> budgets, GroupDirectory directory, LocalDate today) {
        for (BudgetRow row : RowVersions.fixed(budgets).inForce(today).values()) {
            Optional.ofNullable(row.parent())
                    .flatMap(directory::named)
                    .ifPresent(parent -> ties.add(new Tie(row.group(), parent)));
        }
        for (Tie tie : ties) {
            parents.put(tie.child().name(), tie.parent());
            children.computeIfAbsent(tie.parent().name(), unused -> new ArrayList<>())
                    .add(tie.child());
        }
    }

    public boolean isParent(GroupName group) {
        return children.containsKey(group);
    }

    public Optional<Group> parentOf(Group group) {
        return Optional.ofNullable(parents.get(group.name()));
    }

    public void rollUp(Spend spend) {
        ties.forEach(tie -> spend.include(tie.parent().name(), tie.child().name()));
    }

    public void rollUp(DailyUsage usage) {
        ties.forEach(tie -> usage.include(tie.parent().account(), tie.child().account()));
    }

    /** Accounts are never moved here: that would change their fair share and what they inherit. */
    public List<Gap> misplaced(ClusterSnapshot cluster) {
        return ties.stream()
                .flatMap(tie -> misplaced(tie.child(), tie.parent(), cluster).stream())
                .toList();
    }

    private static Optional<Gap> misplaced(Group child, Group parent, ClusterSnapshot cluster) {
        String account = child.account().name();
        String above = parent.account().name();
        if (cluster.account(account).isEmpty()
                || cluster.account(above).isEmpty()
                || cluster.lineage(account).contains(above)) {
            return Optional.empty();
        }
        Problem cause = Problem.warning(
                        "department/" + account,
                        parent.name() + "'s limit does not bind " + child.name(),
                        "In Slurm, account " + account + " is not under " + above + ".")
                .withFix(cluster.config().describeMove(account, above))
                .failing(parent.enforced());
        return Optional.of(Gap.bypass(parent, cause, "Only " + child.name() + "'s own limit holds its jobs."));
    }

    public List<Group> under(GroupName parent) {
        return List.copyOf(children.getOrDefault(parent, List.of()));
    }
}
