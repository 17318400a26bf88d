package hpcbudget.core.cluster.check;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Fix;
import hpcbudget.core.cluster.Partition;
import hpcbudget.core.cluster.Remedy;
import hpcbudget.core.cluster.SlurmAccount;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.group.PolicyType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds where a job's machine is billed to another group than the job's, or to none. */
public record QueueAccessCheck(
        ClusterSnapshot snapshot,
        GroupDirectory directory,
        Map<String, Set<String>> tags,
        Function<Group, Optional<Group>> parentOf) {
    /** Queues that are billed to one group, and that others may use. */
    public List<Gap> open() {
        List<Gap> gaps = new ArrayList<>();
        for (Partition partition : snapshot.partitions()) {
            List<Group> payers = payers(partition);
            Optional<Problem> cause = payers.size() == 1
                    ? openTo(partition, payers.get(0))
                    : Optional.of(Problem.failure(
                            "queue/" + partition.name(),
                            "Queue " + partition.name() + " is billed to several groups",
                            "Its compute resources are tagged for "
                                    + Text.list(payers.stream().map(Group::name).toList())
                                    + ", and a job may land on any of them. Give each group its own queue."));
            cause.ifPresent(problem -> payers.forEach(payer -> gaps.add(Gap.overspend(
                    payer, problem, "Others can keep all of the queue's machines running on the group's bill."))));
        }
        return gaps;
    }

    /** For a site that goes by tags alone: the queues whose cost reaches no budget, though groups that have one can run there. */
    public List<Gap> untagged() {
        List<Gap> gaps = new ArrayList<>();
        for (Partition partition : snapshot.partitions()) {
            if (payers(partition).isEmpty() && tags.values().stream().anyMatch(values -> !values.isEmpty())) {
                Problem cause = Problem.warning(
                                "queue/" + partition.name() + "/untagged",
                                "Queue " + partition.name() + " is billed to no group",
                                "Tag it for one group, close it to groups that have a budget, or have its cost shared out by who ran jobs.")
                        .withFix("costs:\n  split: jobs");
                directory.groups().stream()
                        .filter(group -> group.policy() != PolicyType.NONE
                                && snapshot.admits(partition, group.account().name()))
                        .forEach(group -> gaps.add(Gap.overspend(
                                group, cause, "Nothing that a group runs there counts against its budget.")));
            }
        }
        return gaps;
    }

    private List<Group> payers(Partition partition) {
        return tags.getOrDefault(partition.name(), Set.of()).stream()
                .sorted()
                .flatMap(value -> directory.named(value).stream())
                .distinct()
                .toList();
    }

    private Optional<Problem> openTo(Partition partition, Group payer) {
        boolean listed = partition.allowAccounts().stream().anyMatch(snapshot.accounts()::containsKey);
        List<String> others = snapshot.accounts().keySet().stream()
                .filter(account ->
                        !account.equals("root") && snapshot.admits(partition, account) && !isOwn(account, payer))
                .toList();
        if (others.isEmpty() && listed) {
            return Optional.empty();
        }
        String who = listed
                ? Text.list(others)
                : partition.allowAccounts().isEmpty()
                        ? "it has no AllowAccounts, so others"
                        : "its AllowAccounts names no account that Slurm has, so others";
        List<String> beneath = directory.groups().stream()
                .map(group -> group.account().name())
                .filter(account ->
                        snapshot.lineage(account).contains(payer.account().name()) && !isOwn(account, payer))
                .toList();
        return Optional.of(Problem.failure(
                        "queue/" + partition.name(),
                        "Others can spend " + payer.name() + "'s budget",
                        "Queue " + partition.name() + " is billed to " + payer.name() + ", but " + who
                                + " can run there."
                                + (beneath.isEmpty()
                                        ? ""
                                        : " Slurm admits every account beneath " + payer.account() + ". If "
                                                + Text.list(beneath)
                                                + " belongs to it, say so in the budget sheet's parent column rather than move the account."))
                .withFix(snapshot.account(payer.account().name())
                        .map(account -> fix(partition, account, beneath))
                        .orElse("")));
    }

    private String fix(Partition partition, SlurmAccount payer, List<String> beneath) {
        SlurmConfig config = snapshot.config();
        String close = partition.allowAccounts().equals(Set.of(payer.name()))
                ? ""
                : config.describe(
                        Fix.of(Remedy.CLOSE_QUEUE).partition(partition.name(), "AllowAccounts", payer.name()));
        return beneath.isEmpty() ? close : config.describeMove(String.join(",", beneath), payer.parent()) + close;
    }

    /** Whether an account's jobs are the payer's, or those of one of its department's groups. */
    private boolean isOwn(String account, Group payer) {
        return snapshot.lineage(account).stream()
                .flatMap(name -> directory.withAccount(name).stream())
                .findFirst()
                .filter(group -> Stream.concat(Stream.of(group), parentOf.apply(group).stream())
                        .anyMatch(each -> each.name().equals(payer.name())))
                .isPresent();
    }
}
