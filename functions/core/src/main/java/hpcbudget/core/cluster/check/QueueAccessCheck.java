package hpcbudget.core.cluster.check;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Partition;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds queues that are billed to one group, and that others may use. */
public final class QueueAccessCheck {

    private QueueAccessCheck() {}

    public static List<Problem> in(ClusterSnapshot snapshot, GroupDirectory directory, Map<String, Set<String>> tags) {
        List<Problem> problems = new ArrayList<>();
        for (Partition partition : snapshot.partitions()) {
            List<Group> payers = tags.getOrDefault(partition.name(), Set.of()).stream()
                    .sorted()
                    .flatMap(value -> directory.named(value).stream())
                    .distinct()
                    .toList();
            if (payers.size() > 1) {
                problems.add(Problem.failure(
                        "queue/" + partition.name(),
                        "Queue " + partition.name() + " is billed to several groups",
                        "Its compute resources are tagged for "
                                + Text.list(payers.stream().map(Group::name).toList())
                                + ", and a job may land on any of them. Give each group its own queue."));
            } else if (payers.size() == 1) {
                openTo(snapshot, partition, payers.get(0)).ifPresent(problems::add);
            }
        }
        return problems;
    }

    private static Optional<Problem> openTo(ClusterSnapshot snapshot, Partition partition, Group payer) {
        List<String> others = snapshot.accounts().keySet().stream()
                .filter(account -> !account.equals("root")
                        && snapshot.admits(partition, account)
                        && !snapshot.lineage(account).contains(payer.account().name()))
                .toList();
        if (others.isEmpty() && !partition.allowAccounts().isEmpty()) {
            return Optional.empty();
        }
        String who = partition.allowAccounts().isEmpty() ? "it has no AllowAccounts, so others" : Text.list(others);
        return Optional.of(Problem.failure(
                        "queue/" + partition.name(),
                        "Others can spend " + payer.name() + "'s budget",
                        "Queue " + partition.name() + " is billed to " + payer.name() + ", but " + who
                                + " can run there.")
                .withFix(snapshot.config()
                        .platform()
                        .partitionSetting(List.of(partition.name()), "AllowAccounts: " + payer.account())));
    }
}
