package hpcbudget.formats.store;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import hpcbudget.core.common.LeaseHeldException;
import java.time.Duration;
import java.util.function.Supplier;

/** Waits for whoever holds the store's lease. */
public final class Leases {
    private Leases() {}

    /** Tries work that takes the lease until it gets it, or the time is up. Delays are random, so that two who wait do not keep colliding. */
    public static <T> T await(Duration atMost, Supplier<T> work) {
        return Failsafe.with(RetryPolicy.builder()
                        .handle(LeaseHeldException.class)
                        .withDelay(Duration.ofMillis(100), Duration.ofSeconds(1))
                        .withMaxAttempts(-1)
                        .withMaxDuration(atMost)
                        .build())
                .get(work::get);
    }
}
