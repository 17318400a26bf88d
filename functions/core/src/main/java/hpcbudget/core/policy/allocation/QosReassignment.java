package hpcbudget.core.policy.allocation;

import static java.util.Comparator.comparingInt;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.HeadNodeAction;
import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.SlurmAccount;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.SlurmValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A waiting job whose account has lost its QOS would wait for ever. When levels come, change size or go, it is moved to the nearest that is left. */
public final class QosReassignment {
    private static final String SLURMS_DEFAULT = "normal";

    private QosReassignment() {}

    /** The accounts are those whose levels we set. */
    public static List<HeadNodeAction> in(ClusterSnapshot cluster, Set<String> accounts) {
        List<HeadNodeAction> actions = new ArrayList<>();
        for (QueuedJob job : cluster.queue()) {
            boolean ourQos = job.allQos().stream()
                    .anyMatch(qos -> cluster.headNode().originals().containsKey(new SlurmTarget(SlurmField.QOS, qos)));
            cluster.account(job.account())
                    .filter(account -> job.pending()
                            && (ourQos || accounts.contains(account.name()))
                            && !job.allQos().stream().allMatch(qos -> granted(account, job, qos)))
                    .flatMap(account -> replacement(job, account))
                    .ifPresent(qos -> actions.add(new HeadNodeAction.Move(job, qos)));
        }
        return actions;
    }

    private static boolean granted(SlurmAccount account, QueuedJob job, String qos) {
        return account.qos().contains(qos)
                || account.members().stream()
                        .anyMatch(member ->
                                member.user().equals(job.user()) && member.qos().contains(qos));
    }

    private static Optional<String> replacement(QueuedJob job, SlurmAccount account) {
        int factor = job.allQos().stream()
                .flatMap(name -> QosLevel.named(name).stream())
                .mapToInt(QosLevel::factor)
                .max()
                .orElse(1);
        return account.qos().stream()
                .flatMap(name -> QosLevel.named(name).stream())
                .filter(level -> level.factor() <= factor)
                .max(comparingInt(QosLevel::factor))
                .map(QosLevel::name)
                .or(() -> Stream.concat(
                                Stream.of(account.defaultQos(), SLURMS_DEFAULT),
                                account.qos().stream().sorted())
                        .filter(name -> account.qos().contains(name) && new SlurmValue(name).hasPlainNames())
                        .findFirst());
    }
}
