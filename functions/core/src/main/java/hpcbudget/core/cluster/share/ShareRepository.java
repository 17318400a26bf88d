package hpcbudget.core.cluster.share;

import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.util.List;

/** Keeps the clusters' shares. */
public record ShareRepository(StoreSession session) {
    private static final RecordType<RecordedShares> SHARES = new RecordType<>("shares", RecordedShares.class);

    public RecordedShares read() {
        return SHARES.read(session).orElse(RecordedShares.NONE);
    }

    public void replace(RecordedShares before, RecordedShares after) {
        if (!after.equals(before)) {
            session.commit(List.of(SHARES.put(after)));
        }
    }
}
