package hpcbudget.core.cluster.check;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Fix;
import hpcbudget.core.cluster.Remedy;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Groups whose accounts Slurm does not have. Only provisioning creates them, since a mistyped name would become an account. */
public final class MissingAccountCheck {
    private MissingAccountCheck() {}

    public static List<Problem> in(
            ClusterSnapshot snapshot, GroupDirectory directory, Function<Group, Optional<Group>> parentOf) {
        return directory.groups().stream()
                .filter(group -> snapshot.account(group.account().name()).isEmpty())
                .map(group -> Problem.warning(
                                "slurm/missing-account/" + group.account(),
                                "Slurm has no account " + group.account(),
                                "Group " + group.name() + " cannot be limited, because cluster "
                                        + snapshot.config().cluster() + " has no account " + group.account()
                                        + ". Create it, or name the right one in the budget sheet's account column.")
                        .withFix(snapshot.config().describe(fix(snapshot, group, parentOf.apply(group))))
                        .failing(group.enforced()))
                .toList();
    }

    /** A department that is missing too has to come first. */
    private static Fix fix(ClusterSnapshot snapshot, Group group, Optional<Group> department) {
        String cluster = snapshot.config().onCluster();
        Fix fix = Fix.of(Remedy.ADD_ACCOUNT);
        if (department.isEmpty()) {
            return fix.command("sacctmgr -i add account " + group.account() + cluster);
        }
        AccountName parent = department.get().account();
        return (snapshot.account(parent.name()).isPresent()
                        ? fix
                        : fix.command("sacctmgr -i add account " + parent + cluster))
                .command("sacctmgr -i add account " + group.account() + cluster + " parent=" + parent);
    }
}
