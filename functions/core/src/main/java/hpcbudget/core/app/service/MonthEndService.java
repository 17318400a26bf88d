package hpcbudget.core.app.service;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.common.Money;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.core.report.finance.Journal;
import java.time.Instant;
import java.time.YearMonth;
import java.util.Optional;

/** A month's chargeback, closing it, and its journal. */
public record MonthEndService(Site site, Actor actor) {
    public MonthEndService {
        actor.requireFinance("see or close a month's chargeback");
    }

    public Chargeback chargeback(YearMonth month, Optional<Instant> at) {
        return site.read().closedMonths().find(month).orElseGet(() -> site.chargeback(month, at));
    }

    public Chargeback close(YearMonth month, Optional<Instant> at) {
        return close(month, Optional.empty(), Optional.empty(), at);
    }

    /**
     * A month that is closed already stays as it is.
     *
     * @param invoice the amount of AWS's invoice, which is kept with the month
     * @param reason needed if a day that had jobs has no cost
     */
    public Chargeback close(YearMonth month, Optional<Money> invoice, Optional<Reason> reason, Optional<Instant> at) {
        Chargeback chargeback = chargeback(month, at);
        if (chargeback.isClosed()) {
            return chargeback;
        }
        try (Repositories store = site.lease()) {
            return store.closedMonths()
                    .close(
                            invoice.map(chargeback::withInvoice).orElse(chargeback),
                            actor.name(),
                            reason.map(Reason::text).orElse(""),
                            at.orElseGet(site.clock()::instant));
        }
    }

    public Journal journal(Chargeback month) {
        return Journal.of(month, site.settings().chargeback());
    }
}
