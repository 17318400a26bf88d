package hpcbudget.core.cluster.check;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.GroupDirectory;
import java.util.List;

/** Groups whose accounts Slurm does not have. They are never created here: a mistyped name would become an account. */
public final class MissingAccountCheck {
    private MissingAccountCheck() {}

    public static List<Problem> in(ClusterSnapshot snapshot, GroupDirectory directory) {
        return directory.groups().stream()
                .filter(group -> snapshot.account(group.account().name()).isEmpty())
                .map(group -> Problem.warning(
                                "slurm/missing-account/" + group.account(),
                                "Slurm has no account " + group.account(),
                                "Group " + group.name() + " cannot be limited, because cluster "
                                        + snapshot.config().cluster() + " has no account " + group.account()
                                        + ". Create it, or name the right one in the budget sheet's account column.")
                        .withFix("sacctmgr -i add account " + group.account() + " cluster="
                                + Text.shellWord(snapshot.config().cluster().name()))
                        .failing(group.enforced()))
                .toList();
    }
}
