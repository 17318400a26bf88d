package hpcbudget.cli.site;

import hpcbudget.core.app.Settings;
import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.app.doctor.RateDraft;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.formats.store.JsonStore;
import java.time.Instant;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;

/** An installation, wherever it lives. */
public interface Installation extends AutoCloseable {
    /** Runs one cycle, for the given time or for now. */
    CycleStatus run(Optional<Instant> at, boolean dryRun);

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
