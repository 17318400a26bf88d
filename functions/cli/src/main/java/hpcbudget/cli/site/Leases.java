package hpcbudget.cli.site;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import hpcbudget.core.common.LeaseHeldException;
import hpcbudget.core.store.StoreSession;
import hpcbudget.formats.store.JsonStore;
import java.time.Duration;

/** The lease, for a command that writes a little. It waits for a cycle that is under way. */
public final class Leases {
    private static final Duration LEASE = Duration.ofMinutes(2);
    private static final RetryPolicy<Object> WHILE_BUSY = RetryPolicy.builder()
            .handle(LeaseHeldException.class)
            .withDelay(Duration.ofMillis(100), Duration.ofSeconds(1))
            .withMaxAttempts(-1)
            .withMaxDuration(Duration.ofSeconds(90))
            .build();

    private Leases() {}

    public static StoreSession await(JsonStore store) {
        return Failsafe.with(WHILE_BUSY).get(() -> store.leaseForCommand(LEASE));
    }
}
