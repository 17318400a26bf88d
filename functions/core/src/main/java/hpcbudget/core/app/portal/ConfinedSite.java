package hpcbudget.core.app.portal;

import hpcbudget.core.app.Settings;
import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.app.doctor.RateDraft;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.app.service.Site;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.store.DryRunSession;
import hpcbudget.core.store.StoreSession;
import java.time.Instant;
import java.time.InstantSource;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Lets the commands' services work on one session, which the caller commits or throws away. It starts no cycle.
 *
 * @param balances where the groups stand now
 */
record ConfinedSite(
        StoreSession session,
        Supplier<Settings> readSettings,
        InstantSource clock,
        Supplier<CycleStatus> balances,
        Function<YearMonth, Chargeback> chargebacks,
        Optional<String> cluster)
        implements Site {
    /** Nothing that is written to it is kept. */
    static ConfinedSite readOnly(PortalSite site) {
        Repositories store = Repositories.reading(site.store());
        return new ConfinedSite(
                new DryRunSession(site.store()),
                site::settings,
                site.clock(),
                () -> store.cycles().lastCycle(),
                site::chargeback,
                Optional.empty());
    }

    ConfinedSite on(Optional<String> named) {
        return new ConfinedSite(session, readSettings, clock, balances, chargebacks, named);
    }

    @Override
    public Settings settings() {
        return readSettings.get();
    }

    @Override
    public Repositories read() {
        return Repositories.reading(session);
    }

    @Override
    public Repositories lease() {
        return new Repositories(session);
    }

    @Override
    public CycleStatus run(Optional<Instant> at, boolean dryRun) {
        return dryRun ? balances.get() : read().cycles().lastCycle();
    }

    @Override
    public Chargeback chargeback(YearMonth month, Optional<Instant> at) {
        return chargebacks.apply(month);
    }

    @Override
    public List<Check> examine() {
        throw new UnsupportedOperationException("the portal cannot reach the cluster");
    }

    @Override
    public RateDraft draftRates() {
        throw new UnsupportedOperationException("the portal cannot reach the cluster");
    }
}
