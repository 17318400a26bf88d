package hpcbudget.core.cluster;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.value.Problem;
import hpcbudget.core.value.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** ParallelCluster's default: Slurm stores limits and ignores them. Changing that locks out users who have no association. */
public final class LimitsIgnored {
    private static final String FIX = """
            # In the cluster's configuration; then run pcluster update-cluster.
            Scheduling:
              SlurmSettings:
                CustomSlurmSettings:
                  - AccountingStorageEnforce: associations,limits,qos,safe
            """;

    private LimitsIgnored() {}

    public static Optional<Problem> in(Snapshot snapshot) {
        if (snapshot.config().enforcesLimits()) {
            return Optional.empty();
        }
        List<Snapshot.Use> lockedOut = lockedOut(snapshot);
        String warning = lockedOut.isEmpty()
                ? "Everyone who ran a job in the last 30 days has an association, so turning it on locks none of them out."
                : "Turning it on would lock out these users, who ran jobs in the last 30 days with no association: "
                        + lockedOut.stream().map(Snapshot.Use::user).distinct().collect(joining(", "))
                        + ". Add them first.";
        String additions = lockedOut.stream()
                .map(use -> "sacctmgr -i add user " + Text.shellWord(use.user())
                        + " account=" + (use.account().isEmpty() ? "THEIR_ACCOUNT" : Text.shellWord(use.account()))
                        + " cluster=" + Text.shellWord(snapshot.config().cluster()) + "\n")
                .collect(joining());
        return Optional.of(Problem.warning(
                        "slurm/limits-ignored",
                        "Slurm is not enforcing limits",
                        "AccountingStorageEnforce lacks the word limits, so Slurm stores limits and ignores them. "
                                + warning)
                .withFix(additions + FIX));
    }

    private static List<Snapshot.Use> lockedOut(Snapshot snapshot) {
        Set<Snapshot.Use> admitted = new HashSet<>();
        for (SlurmAccount account : snapshot.accounts().values()) {
            for (SlurmAccount.Member member : account.members()) {
                admitted.add(new Snapshot.Use(member.user(), account.name()));
                admitted.add(new Snapshot.Use(member.user(), ""));
            }
        }
        return snapshot.recentUse().stream()
                .filter(use -> !admitted.contains(use))
                .sorted(comparing(Snapshot.Use::user).thenComparing(Snapshot.Use::account))
                .toList();
    }
}
