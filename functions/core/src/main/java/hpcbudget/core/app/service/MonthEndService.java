package hpcbudget.core.app.service;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.report.finance.Chargeback;
import java.time.Instant;
import java.time.YearMonth;
import java.util.Optional;

/** A month's chargeback, and closing it. */
public record MonthEndService(Site site, Actor actor) {
    public MonthEndService {
        actor.requireFinance("see or close a month's chargeback");
    }

    public Chargeback chargeback(YearMonth month, Optional<Instant> at) {
        return site.read().closedMonths().find(month).orElseGet(() -> site.chargeback(month, at));
    }

    /** A month that is closed already stays as it is. */
    public Chargeback close(YearMonth month, Optional<Instant> at) {
        Chargeback chargeback = chargeback(month, at);
        if (!chargeback.closed().isEmpty()) {
            return chargeback;
        }
        try (Repositories store = site.lease()) {
            return store.closedMonths().close(chargeback, actor.name(), at.orElseGet(site.clock()::instant));
        }
    }
}
