package hpcbudget.cli.site;

import hpcbudget.core.doctor.Check;
import hpcbudget.core.doctor.RateDraft;
import hpcbudget.core.finance.Chargeback;
import hpcbudget.core.settings.Settings;
import hpcbudget.core.status.Status;
import hpcbudget.formats.store.JsonStore;
import java.time.Instant;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;

/** An installation, wherever it lives. */
public interface Site extends AutoCloseable {
    /** Runs one cycle, for the given time or for now. */
    Status run(Optional<Instant> at, boolean dryRun);

    List<Check> examine();

    RateDraft draftRates();

    /** Who is asking, for the record. */
    String caller();

    Settings settings();

    Chargeback chargeback(YearMonth month, Optional<Instant> at);

    JsonStore store();

    @Override
    void close();
}
