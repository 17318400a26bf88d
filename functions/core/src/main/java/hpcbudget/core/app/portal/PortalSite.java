package hpcbudget.core.app.portal;

import hpcbudget.core.app.Settings;
import hpcbudget.core.app.access.CredentialRepository;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.core.store.Store;
import java.time.InstantSource;
import java.time.YearMonth;

/** A site as the portal has it: it may add a few records without the lease, and ask for a cycle. */
public interface PortalSite {
    Store store();

    InstantSource clock();

    Secrets secrets();

    default CredentialService credentials() {
        return new CredentialService(new CredentialRepository(store()), secrets(), clock());
    }

    /** As they are now. Reading them takes longer the larger the site is, so a group's own pages do without. */
    Settings settings();

    /** Draws up a month from a fresh read of the bill. */
    Chargeback chargeback(YearMonth month);

    /** Returns at once. If the cycle cannot be started, the next scheduled one does its work. */
    void startCycle();
}
