package hpcbudget.cli.replay;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Fleet;
import hpcbudget.core.cluster.HeadNodeState;
import hpcbudget.core.cluster.Partition;
import hpcbudget.core.cluster.SlurmAccount;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.cluster.TimeRules;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The cluster that a replay shows to the policies. It has no QOS, no nodes and no queue. */
final class ReplayCluster {
    private ReplayCluster() {}

    static ClusterSnapshot of(
            SlurmConfig config, Map<String, SlurmAccount> accounts, List<Partition> partitions, Fleet fleet) {
        return new ClusterSnapshot(
                config,
                accounts,
                Map.of(),
                partitions,
                List.of(),
                List.of(),
                Map.of(),
                fleet,
                Optional.empty(),
                HeadNodeState.UNTOUCHED,
                TimeRules.PLAIN,
                ClusterSnapshot.Reading.NONE);
    }
}
