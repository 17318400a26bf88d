package hpcbudget.cli.site;

import hpcbudget.core.cycle.Settings;
import hpcbudget.core.doctor.Check;
import hpcbudget.core.doctor.RateDraft;
import hpcbudget.core.status.Status;
import hpcbudget.core.store.Store;
import java.time.Instant;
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

    Store store();

    @Override
    void close();
}
