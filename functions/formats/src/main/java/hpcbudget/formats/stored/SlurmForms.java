package hpcbudget.formats.stored;

import hpcbudget.core.app.repository.CycleMarker;
import hpcbudget.core.app.repository.DecisionRepository;
import hpcbudget.core.app.repository.PartitionRepository;
import hpcbudget.core.cluster.Quota;
import hpcbudget.core.cluster.reconcile.ManagedValues;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.policy.resize.ResizeState;
import java.time.Instant;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;
import org.mapstruct.Mapper;
import org.mapstruct.Mapping;

/** What is wanted of Slurm, what has been changed in it, and how far the last cycle came. */
@Mapper(config = SharedForms.class)
public interface SlurmForms extends SharedForms {
    record StoredMarker(Instant at, boolean ended) {}

    record StoredProposals(List<StoredProposal> proposals) {}

    record StoredProposal(
            StoredTarget target,
            String value,
            long slack,
            String source,
            @Nullable GroupName group,
            StoredMode mode) {}

    record StoredTarget(StoredField field, String object) {}

    enum StoredField {
        ACCOUNT_CPUS,
        ACCOUNT_CPU_MINUTES,
        ACCOUNT_BILLING_MINUTES,
        ACCOUNT_NODES,
        ACCOUNT_NODE_MINUTES,
        ACCOUNT_MAX_WALL,
        ACCOUNT_QOS,
        QOS,
        QOS_PREEMPTS,
        USER_CPUS,
        QOS_NODES,
        PARTITION_QOS,
        PARTITION_STATE,
        ACCOUNT_GPU_MINUTES,
        ACCOUNT_GPUS,
        USER_NODES,
        USER_CPU_MINUTES,
        USER_BILLING_MINUTES,
        USER_NODE_MINUTES,
        USER_GPU_MINUTES,
        ACCOUNT,
        ASSOCIATION
    }

    record StoredHoldings(long generation, List<StoredHolding> held) {}

    record StoredHolding(StoredTarget target, String original, String verified, String intended) {}

    record StoredResizeState(
            Instant since,
            Instant seenThrough,
            Instant lastBusy,
            boolean closed,
            SortedMap<String, Long> caps,
            @Nullable SortedMap<String, String> quotas,
            SortedSet<String> held) {}

    StoredMarker store(CycleMarker value);

    CycleMarker open(StoredMarker stored);

    StoredProposals store(DecisionRepository.LastProposals value);

    DecisionRepository.LastProposals open(StoredProposals stored);

    StoredHoldings store(ManagedValues value);

    ManagedValues open(StoredHoldings stored);

    @Mapping(target = "quotas", conditionExpression = "java(!value.quotas().isEmpty())")
    StoredResizeState store(ResizeState value);

    @Mapping(target = "quotas", defaultExpression = "java(new java.util.TreeMap<>())")
    ResizeState open(StoredResizeState stored);

    default String code(Quota quota) {
        return quota.code();
    }

    default Quota quota(String code) {
        return new Quota(code);
    }

    record StoredPartitions(List<StoredPartitionDefaults> defaults) {}

    record StoredPartitionDefaults(
            String partition,
            boolean isDefault,
            long seconds,
            long megabytesPerCpu,
            long megabytesPerNode,
            long megabytesPerGpu,
            long cpusPerGpu,
            boolean exclusive) {}

    StoredPartitions store(PartitionRepository.Partitions value);

    PartitionRepository.Partitions open(StoredPartitions stored);

    default List<Form<?, ?>> forms() {
        return List.of(
                new Form<>(PartitionRepository.Partitions.class, StoredPartitions.class, this::store, this::open),
                new Form<>(CycleMarker.class, StoredMarker.class, this::store, this::open),
                new Form<>(DecisionRepository.LastProposals.class, StoredProposals.class, this::store, this::open),
                new Form<>(ManagedValues.class, StoredHoldings.class, this::store, this::open),
                new Form<>(ResizeState.class, StoredResizeState.class, this::store, this::open));
    }
}
