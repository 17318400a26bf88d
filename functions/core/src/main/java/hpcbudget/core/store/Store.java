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
}
