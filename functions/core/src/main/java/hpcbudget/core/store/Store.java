package hpcbudget.core.store;

import java.time.Duration;

/** Everything that is remembered between cycles. */
public interface Store extends StoreReader {
    /**
     * Takes the lease. If its holder dies, another can take it once the duration has passed.
     *
     * @throws LeaseHeldException if it is held
     */
    StoreSession lease(Duration duration);

    /**
     * Adds a record without the lease, unless its key is taken, and says whether it did. It is for what must not wait
     * for a cycle. Only a holder of the lease can change or remove the record.
     */
    boolean insert(Write write);
}
