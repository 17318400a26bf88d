package hpcbudget.cli.site;

import hpcbudget.core.app.Settings;
import hpcbudget.core.app.portal.PortalSite;
import hpcbudget.core.app.portal.Secrets;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.core.store.Store;
import hpcbudget.formats.store.Leases;
import hpcbudget.portal.signin.SecureSecrets;
import java.time.Duration;
import java.time.InstantSource;
import java.time.YearMonth;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** An installation, for as long as its portal is served. Each cycle, and each look at the settings, reads the configuration afresh. */
public final class ServedSite implements PortalSite, AutoCloseable {
    private static final Duration WAIT_FOR_LEASE = Duration.ofMinutes(20);

    private final Supplier<Installation> open;
    private final Installation first;
    private final Store store;
    private final Consumer<RuntimeException> log;
    private final ExecutorService cycles = Executors.newSingleThreadExecutor();
    private final AtomicBoolean cycleIsDue = new AtomicBoolean();

    public ServedSite(Supplier<Installation> open, Consumer<RuntimeException> log) {
        this.open = open;
        this.first = open.get();
        this.store = first.store();
        this.log = log;
    }

    /** For a caller that runs the cycles itself. */
    public static ServedSite withoutCycles(Supplier<Installation> open) {
        ServedSite site = new ServedSite(open, failure -> {});
        site.cycleIsDue.set(true);
        return site;
    }

    @Override
    public Store store() {
        return store;
    }

    @Override
    public Secrets secrets() {
        return new SecureSecrets();
    }

    @Override
    public InstantSource clock() {
        return first.clock();
    }

    @Override
    public Settings settings() {
        return with(Installation::settings);
    }

    @Override
    public Chargeback chargeback(YearMonth month) {
        return with(site -> site.chargeback(month, Optional.empty()));
    }

    /** Changes that come before it has begun share one cycle. */
    @Override
    public void startCycle() {
        if (cycleIsDue.compareAndSet(false, true)) {
            cycles.execute(this::runCycle);
        }
    }

    /** A cycle that is under way gets time to end. */
    @Override
    public void close() {
        cycles.shutdown();
        try {
            cycles.awaitTermination(1, TimeUnit.MINUTES);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        first.close();
    }

    private void runCycle() {
        cycleIsDue.set(false);
        try {
            Leases.await(WAIT_FOR_LEASE, () -> with(site -> site.run(Optional.empty(), false)));
        } catch (RuntimeException failure) {
            log.accept(failure);
        }
    }

    private <T> T with(Function<Installation, T> work) {
        try (Installation site = open.get()) {
            return work.apply(site);
        }
    }
}
