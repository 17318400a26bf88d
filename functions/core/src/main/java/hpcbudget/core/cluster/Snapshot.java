package hpcbudget.core.cluster;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The cluster at one moment.
 *
 * @param recentUse who ran jobs lately; gathered only while limits are not enforced
 */
public record Snapshot(
        SlurmConfig config,
        Map<String, SlurmAccount> accounts,
        Map<String, Qos> qos,
        List<Partition> partitions,
        List<Node> nodes,
        Set<Use> recentUse,
        HeadNodeState headNode) {
    /** A user, and the account that they ran under, which may be empty. */
    public record Use(String user, String account) {}

    /** Nothing if the object does not exist. */
    public Optional<Value> valueOf(Target target) {
        return switch (target.field()) {
            case ACCOUNT_CPUS ->
                account(target.object()).map(account -> account.group().get("cpu"));
        };
    }

    public Optional<SlurmAccount> account(String name) {
        return Optional.ofNullable(accounts.get(name));
    }

    /** An account and those above it, from the bottom up. */
    public List<String> lineage(String account) {
        List<String> names = new ArrayList<>();
        for (SlurmAccount each = accounts.get(account);
                each != null && !names.contains(each.name());
                each = accounts.get(each.parent())) {
            names.add(each.name());
        }
        return names;
    }

    /** Newer versions of Slurm admit the children of an allowed account, so this errs toward yes. */
    public boolean admits(Partition partition, String account) {
        return partition.allowAccounts().isEmpty()
                ? !partition.denyAccounts().contains(account)
                : !Collections.disjoint(partition.allowAccounts(), lineage(account));
    }
}
