package hpcbudget.core.app.repository;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.core.store.AuditEvent;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.time.Instant;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/** Keeps the chargeback of each month that has been closed. It never changes. */
public record ClosedMonthRepository(StoreSession session) {
    private static final RecordType<Chargeback> CLOSED = new RecordType<>("closed-months", Chargeback.class);

    /** By the month, as in 2025-03. */
    public SortedMap<String, Chargeback> all() {
        return session.all(CLOSED);
    }

    public Optional<Chargeback> find(YearMonth month) {
        return session.get(CLOSED, month.toString());
    }

    public Chargeback close(Chargeback open, String by, String reason, Instant now) {
        Chargeback closed = open.closedBy(by, DateRange.dayOf(now), reason);
        if (find(open.month()).isPresent()) {
            throw new BadInputException(open.month() + " has just been closed by someone else");
        }
        session.commit(List.of(
                CLOSED.put(open.month().toString(), closed),
                new AuditEvent(now, by, "close " + open.month(), reason).write()));
        return closed;
    }
}
