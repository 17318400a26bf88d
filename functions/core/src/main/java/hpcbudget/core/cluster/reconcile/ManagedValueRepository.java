package hpcbudget.core.cluster.reconcile;

import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.util.List;

/** Keeps what has been changed in Slurm, so that it can be restored. */
public record ManagedValueRepository(StoreSession session) {
    private static final RecordType<ManagedValues> VALUES =
            new RecordType<>("holdings", ManagedValues.class).perCluster();

    /** Whether this store has ever sent the head node a plan. */
    public boolean hasApplied() {
        return read().generation() > 0;
    }

    ManagedValues read() {
        return VALUES.read(session).orElse(new ManagedValues(0, List.of()));
    }

    void save(ManagedValues values) {
        session.commit(List.of(VALUES.put(values)));
    }

    /** In place of a record that is lost. The head node still knows the originals, and the number of the last plan. */
    public static ManagedValues forgotten() {
        return new ManagedValues(1, List.of());
    }
}
