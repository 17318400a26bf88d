package hpcbudget.core.cluster.check;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.SlurmAccount;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.GroupDirectory;
import java.util.List;
import java.util.Optional;

/** Accounts that people can run under, and that are neither a group's nor beneath one. */
public final class UnbudgetedAccountCheck {
    private UnbudgetedAccountCheck() {}

    public static Optional<Problem> in(ClusterSnapshot snapshot, GroupDirectory directory) {
        List<String> names = snapshot.accounts().values().stream()
                .filter(account -> account.members().stream()
                        .anyMatch(member ->
                                !account.name().equals("root") || !member.user().equals("root")))
                .map(SlurmAccount::name)
                .filter(name -> snapshot.lineage(name).stream()
                        .noneMatch(above -> directory.withAccount(above).isPresent() || hasSiteLimit(snapshot, above)))
                .toList();
        return names.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        Problem.warning(
                                "slurm/unbudgeted",
                                "Some accounts have no budget",
                                "Nothing limits the jobs of " + Text.list(names)
                                        + ". Give each a row in the budget sheet or an allocation, put it under a group's account, or set a GrpTRES of your own on it."));
    }

    private static boolean hasSiteLimit(ClusterSnapshot snapshot, String name) {
        return snapshot.account(name)
                        .filter(account -> !account.group().amounts().isEmpty()
                                || !account.minutes().amounts().isEmpty())
                        .isPresent()
                && !snapshot.headNode().originals().containsKey(new SlurmTarget(SlurmField.ACCOUNT_CPUS, name));
    }
}
