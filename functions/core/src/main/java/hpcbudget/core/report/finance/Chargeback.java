package hpcbudget.core.report.finance;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.store.AuditEvent;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.time.Instant;
import java.time.YearMonth;
import java.util.List;

/**
 * A month's bill in whole cents. The lines of the month itself add up to the account's total; those of earlier months
 * are adjustments, for what AWS restated after they were closed.
 *
 * @param closed who closed it and when, or empty
 */
public record Chargeback(
        YearMonth month, String basis, boolean estimated, String closed, Money accountTotal, List<Line> lines) {
    public static final RecordType<Chargeback> CLOSED = new RecordType<>("closed-months", Chargeback.class);

    public enum Kind {
        GROUP,
        IDLE,
        OVERHEAD,
        UNATTRIBUTED,
        OTHER_SERVICES,
        CREDITS,
        TAX,
        ROUNDING
    }

    /** Only a group's line has names. Its user is empty where no job record says whose the cost was. */
    public record Line(YearMonth month, Kind kind, String costCentre, String group, String user, Money amount) {}

    /** Records it for ever. */
    public Chargeback close(StoreSession session, String by, Instant now) {
        if (estimated) {
            throw new BadInputException(
                    month
                            + " is still an estimate, which AWS may change; close it once its bill is final, early in the next month, or once the cost file reaches its last day");
        }
        if (session.get(CLOSED, month.toString()).isPresent()) {
            throw new BadInputException(month + " has just been closed by someone else");
        }
        Chargeback closing =
                new Chargeback(month, basis, false, "by " + by + " on " + DateRange.dayOf(now), accountTotal, lines);
        session.commit(
                List.of(CLOSED.put(month.toString(), closing), new AuditEvent(now, by, "close " + month).write()));
        return closing;
    }
}
