package hpcbudget.core.cluster.check;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Fix;
import hpcbudget.core.cluster.Remedy;
import hpcbudget.core.cluster.SlurmAccount;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** ParallelCluster's default: Slurm stores limits and ignores them. Changing that locks out users who have no association. */
public final class EnforcementCheck {

    private EnforcementCheck() {}

    public static Optional<Problem> in(ClusterSnapshot snapshot) {
        if (snapshot.config().enforcesLimits()) {
            return Optional.empty();
        }
        List<ClusterSnapshot.RecentUser> lockedOut = lockedOut(snapshot);

        String warning = snapshot.recentUse().isEmpty()
                ? "Slurm did not say in time who has run jobs lately, so check that every user has an association before turning it on."
                : lockedOut.isEmpty()
                        ? "Everyone who ran a job in the last 30 days has the association and QOS for it, so turning it on locks none of them out."
                        : "Turning it on would lock out these users, who ran jobs in the last 30 days without the association or QOS for them: "
                                + lockedOut.stream()
                                        .map(ClusterSnapshot.RecentUser::user)
                                        .distinct()
                                        .collect(joining(", "))
                                + ". Add them first.";
        return Optional.of(Problem.warning(
                        "slurm/limits-ignored",
                        "Slurm is not enforcing limits",
                        "AccountingStorageEnforce lacks the word limits, so Slurm stores limits and ignores them. "
                                + warning)
                .withFix(snapshot.config().describe(fix(snapshot))));
    }

    /** Lets in those who are known to need it, and then has Slurm enforce every kind of limit. */
    public static Fix fix(ClusterSnapshot snapshot) {
        Fix fix = Fix.of(Remedy.ENFORCE_LIMITS);
        for (String command : lockedOut(snapshot).stream()
                .flatMap(use -> remedy(snapshot, use).stream())
                .distinct()
                .toList()) {
            fix = fix.command(command);
        }
        return snapshot.config().enforcing(fix, "associations", "limits", "qos", "safe");
    }

    private static List<ClusterSnapshot.RecentUser> lockedOut(ClusterSnapshot snapshot) {
        return snapshot.recentUse().orElse(Set.of()).stream()
                .filter(use -> !remedy(snapshot, use).isEmpty())
                .sorted(comparing(ClusterSnapshot.RecentUser::toString))
                .toList();
    }

    /** The commands that would let such a job in. */
    private static List<String> remedy(ClusterSnapshot snapshot, ClusterSnapshot.RecentUser use) {
        Stream<SlurmAccount> accounts = use.account().isEmpty()
                ? snapshot.accounts().values().stream()
                : snapshot.account(use.account()).stream();
        List<SlurmAccount.Member> own = accounts.flatMap(account -> account.members().stream())
                .filter(member -> member.user().equals(use.user()))
                .toList();
        String cluster = snapshot.config().onCluster();
        String where = Text.shellWord(use.user()) + " account="
                + (use.account().isEmpty() ? "THEIR_ACCOUNT" : Text.shellWord(use.account())) + cluster;
        List<String> commands = new ArrayList<>();
        if (own.isEmpty()) {
            if (!use.account().isEmpty() && snapshot.account(use.account()).isEmpty()) {
                commands.add("sacctmgr -i add account " + Text.shellWord(use.account()) + cluster);
            }
            commands.add("sacctmgr -i add user " + where);
        }
        Stream<Set<String>> granted = own.isEmpty()
                ? snapshot.account(use.account()).or(() -> snapshot.account("root")).map(SlurmAccount::qos).stream()
                : own.stream().map(SlurmAccount.Member::qos);
        if (snapshot.qos().containsKey(use.qos()) && granted.noneMatch(names -> names.contains(use.qos()))) {
            commands.add("sacctmgr -i modify user where name=" + where + " set qos+=" + Text.shellWord(use.qos()));
        }
        return commands;
    }
}
