package hpcbudget.core.app.repository;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Partition;
import hpcbudget.core.cluster.PartitionDefaults;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.util.List;

/** Keeps the partitions' defaults as the last cycle saw them, so that a quote need not ask the cluster. */
public record PartitionRepository(StoreSession session) {
    public record Partitions(List<PartitionDefaults> defaults) {}

    private static final RecordType<Partitions> PARTITIONS =
            new RecordType<>("partitions", Partitions.class).perCluster();

    public List<PartitionDefaults> defaults() {
        return PARTITIONS.read(session).map(Partitions::defaults).orElse(List.of());
    }

    public void note(ClusterSnapshot cluster) {
        List<PartitionDefaults> seen =
                cluster.partitions().stream().map(Partition::defaults).toList();
        if (!seen.equals(defaults())) {
            session.commit(List.of(PARTITIONS.put(new Partitions(seen))));
        }
    }
}
