package hpcbudget.core.policy.corelimit;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Fix;
import hpcbudget.core.cluster.Node;
import hpcbudget.core.cluster.Partition;
import hpcbudget.core.cluster.Remedy;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.cluster.Tres;
import hpcbudget.core.cluster.check.Gap;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.Group;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A core limit counts CPUs, and one CPU is enough to hold all of a node's GPUs. How many GPUs a group should have is the site's to say. */
final class GpuGaps {
    private GpuGaps() {}

    static List<Gap> in(ClusterSnapshot cluster, List<Group> groups) {
        List<Node> withGpus =
                cluster.nodes().stream().filter(node -> node.gpus() > 0).toList();
        Map<Group, Long> reach = new LinkedHashMap<>();
        for (Group group : withGpus.isEmpty() ? List.<Group>of() : groups) {
            String account = group.account().name();
            List<String> partitions =
                    cluster.partitionsFor(account).stream().map(Partition::name).toList();
            long gpus = withGpus.stream()
                    .filter(node -> !Collections.disjoint(node.partitions(), partitions))
                    .mapToLong(Node::gpus)
                    .sum();
            if (gpus > 0 && cluster.account(account).isPresent() && !hasGpuLimit(cluster, account)) {
                reach.put(group, gpus);
            }
        }
        Problem cause = cause(cluster.config(), reach.keySet());
        return reach.entrySet().stream()
                .map(each -> Gap.overspend(
                        each.getKey(),
                        cause,
                        "With one CPU on each node, a group can hold up to " + Text.count(each.getValue(), "GPU")
                                + " until its limit falls."))
                .toList();
    }

    private static boolean hasGpuLimit(ClusterSnapshot cluster, String account) {
        return cluster.config().accountsGpus()
                && cluster.lineage(account).stream()
                        .filter(name -> !name.equals("root"))
                        .flatMap(name -> cluster.account(name).stream())
                        .anyMatch(each -> each.group().has(Tres.GPU));
    }

    private static Problem cause(SlurmConfig config, Set<Group> groups) {
        String command = "sacctmgr -i modify account where name="
                + groups.stream().map(group -> group.account().name()).collect(joining(",")) + config.onCluster()
                + " set GrpTRES=gres/gpu=1";
        Fix fix = config.accountingGpus(Fix.of(Remedy.LIMIT_GPUS));
        return Problem.warning(
                        "core-limit/gpus",
                        "A core limit does not hold GPUs",
                        "Give the group a maxGpus or the account a limit on GPUs, close the GPU queues to it, or pace its budget.")
                .withFix(config.describe(config.accountsGpus() ? fix.command(command) : fix.then(command)));
    }
}
