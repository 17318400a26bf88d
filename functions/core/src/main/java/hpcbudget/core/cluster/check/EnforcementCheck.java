package hpcbudget.core.cluster.check;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Platform;
import hpcbudget.core.cluster.SlurmAccount;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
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
        List<ClusterSnapshot.RecentUser> lockedOut = snapshot.recentUse().orElse(Set.of()).stream()
                .filter(use -> remedy(snapshot, use).isPresent())
                .sorted(comparing(ClusterSnapshot.RecentUser::toString))
                .toList();
        Platform platform = snapshot.config().platform();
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
                .withFix(lockedOut.stream()
                                .flatMap(use -> remedy(snapshot, use).stream())
                                .distinct()
                                .map(command -> command + "\n")
                                .collect(joining())
                        + platform.howToApply()
                        + platform.slurmSettings(SlurmConfig.ENFORCE_ALL)));
    }

    /** The command that would let such a job in, if one is needed. */
    private static Optional<String> remedy(ClusterSnapshot snapshot, ClusterSnapshot.RecentUser use) {
        Stream<SlurmAccount> accounts = use.account().isEmpty()
                ? snapshot.accounts().values().stream()
                : snapshot.account(use.account()).stream();
        List<SlurmAccount.Member> own = accounts.flatMap(account -> account.members().stream())
                .filter(member -> member.user().equals(use.user()))
                .toList();
        String where = Text.shellWord(use.user()) + " account="
                + (use.account().isEmpty() ? "THEIR_ACCOUNT" : Text.shellWord(use.account())) + " cluster="
                + Text.shellWord(snapshot.config().cluster().name());
        if (own.isEmpty()) {
            return Optional.of("sacctmgr -i add user " + where);
        }
        boolean granted = !snapshot.qos().containsKey(use.qos())
                || own.stream().anyMatch(member -> member.qos().contains(use.qos()));
        return granted
                ? Optional.empty()
                : Optional.of("sacctmgr -i modify user where name=" + where + " set qos+=" + Text.shellWord(use.qos()));
    }
}
