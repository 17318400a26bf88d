package hpcbudget.core.app.service;

import hpcbudget.core.app.Settings;
import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.app.doctor.RateDraft;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.core.report.status.CycleStatus;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;

/** An installation as the services need it, wherever it lives. A time that is left out is the present. */
public interface Site {
    Settings settings();

    /** The one cluster that is being asked about, if one was named. */
    default Optional<String> cluster() {
        return Optional.empty();
    }

    /** A cluster that has left the configuration is still known by its history. */
    default void requireKnownCluster() {
        cluster()
                .filter(name -> read().clusters().read().named(name).isEmpty())
                .ifPresent(name -> settings().on(name));
    }

    InstantSource clock();

    default Instant now(Optional<Instant> at) {
        return at.orElseGet(clock()::instant);
    }

    default LocalDate today() {
        return DateRange.dayOf(clock().instant());
    }

    Repositories read();

    /** Takes the lease, waiting for a cycle that is under way. */
    Repositories lease();

    CycleStatus run(Optional<Instant> at, boolean dryRun);

    List<Check> examine();

    RateDraft draftRates();

    /** Draws up a month from a fresh read of the bill. */
    Chargeback chargeback(YearMonth month, Optional<Instant> at);
}
