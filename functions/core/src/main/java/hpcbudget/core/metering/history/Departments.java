package hpcbudget.core.metering.history;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.RowVersions;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.job.DailyUsage;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Groups under a parent. A parent is a group like any other whose spend includes its children's, so its limit in Slurm caps them together. */
public final class Departments {
    private record Tie(Group child, Group parent) {}

    private final List<Tie> ties = new ArrayList<>();

    public Departments(List<BudgetRow> budgets, GroupDirectory directory, LocalDate today) {
        for (BudgetRow row : RowVersions.fixed(budgets).inForce(today).values()) {
            Optional.ofNullable(row.parent())
                    .flatMap(directory::named)
                    .ifPresent(parent -> ties.add(new Tie(row.group(), parent)));
        }
    }

    public boolean isParent(GroupName group) {
        return ties.stream().anyMatch(tie -> tie.parent().name().equals(group));
    }

    public void rollUp(Spend spend) {
        ties.forEach(tie -> spend.include(tie.parent().name(), tie.child().name()));
    }

    public void rollUp(DailyUsage usage) {
        ties.forEach(tie -> usage.include(tie.parent().account(), tie.child().account()));
    }

    /** Accounts are never moved here: that would change their fair share and what they inherit. */
    public List<Problem> misplaced(ClusterSnapshot cluster) {
        return ties.stream()
                .filter(tie -> cluster.account(tie.child().account().name()).isPresent()
                        && !cluster.lineage(tie.child().account().name())
                                .contains(tie.parent().account().name()))
                .map(tie -> Problem.warning(
                                "department/" + tie.child().account(),
                                tie.parent().name() + "'s limit does not bind "
                                        + tie.child().name(),
                                "In Slurm, account " + tie.child().account() + " is not under "
                                        + tie.parent().account() + ".")
                        .withFix("sacctmgr -i modify account where name="
                                + tie.child().account() + " cluster="
                                + Text.shellWord(cluster.config().cluster().name()) + " set parent="
                                + tie.parent().account())
                        .failing(tie.parent().enforced()))
                .toList();
    }
}
