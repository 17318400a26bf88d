package hpcbudget.core.store;

import java.util.List;

/** The right to write, which one holder has at a time. Closing it gives it up. */
public interface StoreSession extends StoreReader, AutoCloseable {
    /** DynamoDB takes 100 actions in a transaction, and one of them checks the lease. */
    int MAX_WRITES = 99;

    /**
     * Makes all of up to {@link #MAX_WRITES} writes, or none.
     *
     * @throws LeaseHeldException if another holder has taken the lease over
     */
    void commit(List<Write> writes);

    /** Commits any number of writes in order, so that the last is made only if all before it were. */
    default void commitInPieces(List<Write> writes) {
        for (int start = 0; start < writes.size(); start += MAX_WRITES) {
            commit(writes.subList(start, Math.min(writes.size(), start + MAX_WRITES)));
        }
    }

    /** Does work that reads a record and writes it back, while no other cluster's thread uses the session. */
    default void exclusively(Runnable work) {
        synchronized (this) {
            work.run();
        }
    }

    @Override
    void close();

    static void requireFit(List<Write> writes) {
        if (writes.size() > MAX_WRITES) {
            throw new IllegalArgumentException(writes.size() + " writes do not fit one commit");
        }
    }
}
