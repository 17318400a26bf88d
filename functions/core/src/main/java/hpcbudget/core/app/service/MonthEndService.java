package hpcbudget.core.app.service;

import static java.util.Comparator.naturalOrder;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.ClusterRegister;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.metering.job.JobCollector;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.core.report.finance.Journal;
import java.time.Instant;
import java.time.YearMonth;
import java.util.Optional;
import java.util.stream.Stream;

/** A month's chargeback, closing it, and its journal. */
public record MonthEndService(Site site, Actor actor) {
    public MonthEndService {
        actor.requireFinance("see or close a month's chargeback");
    }

    public Chargeback chargeback(YearMonth month, Optional<Instant> at) {
        return site.read().closedMonths().find(month).orElseGet(() -> site.chargeback(month, at));
    }

    /**
     * A month that is closed already stays as it is.
     *
     * @param invoice the amount of AWS's invoice, which is kept with the month
     * @param reason needed if a day that had jobs has no cost, or the last jobs have not been read
     */
    public Chargeback close(YearMonth month, Optional<Money> invoice, Optional<Reason> reason, Optional<Instant> at) {
        Chargeback chargeback = chargeback(month, at);
        if (chargeback.isClosed()) {
            return chargeback;
        }
        try (Repositories store = site.lease()) {
            if (reason.isEmpty() && !chargeback.estimated()) {
                requireJobsRead(store, month);
            }
            return store.closedMonths()
                    .close(
                            invoice.map(chargeback::withInvoice).orElse(chargeback),
                            actor.name(),
                            reason.map(Reason::text).orElse(""),
                            site.now(at));
        }
    }

    public Journal journal(Chargeback month) {
        return Journal.of(month, site.settings().chargeback());
    }

    /** Once a month is closed, cost that had no job on record has no user for good. */
    private static void requireJobsRead(Repositories store, YearMonth month) {
        ClusterRegister clusters = store.clusters().read();
        Stream<Repositories> inService = clusters.names().isEmpty()
                ? Stream.of(store)
                : clusters.names().stream()
                        .filter(name -> !clusters.isRetired(name))
                        .map(store::on);
        Instant end = DateRange.startOf(month.plusMonths(1).atDay(1));
        Optional<Instant> readThrough = inService
                .flatMap(cluster -> cluster.usage().read(DateRange.of(month)).isEmpty()
                        ? Stream.empty()
                        : Stream.of(cluster.jobs()
                                .cursor()
                                .map(JobCollector.Cursor::through)
                                .orElseGet(() -> store.cycles().lastCycle().at())))
                .min(naturalOrder());
        if (readThrough.filter(end::isAfter).isPresent()) {
            throw new BadInputException("jobs have been read only through " + readThrough.get() + ", so " + month
                    + " would lack some; run hpcbudget run first, or say why with --reason");
        }
    }
}
