package hpcbudget.core.ledger;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.metering.rate.JobAttempt;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;

/**
 * One entry in the ledger. It never changes; a correction is another entry.
 *
 * @param request what was asked for, by which a retry is told from another use of the same id
 * @param postings made together or not at all
 * @param jobs the attempts that it refunds
 */
public record LedgerEntry(
        String id,
        Instant at,
        String by,
        String reason,
        String request,
        List<Posting> postings,
        List<JobAttempt.Key> jobs) {

    /** An amount for one group, in millionths of its unit. */
    public record Posting(GroupName group, BalanceUnit unit, long micros) {
        public BalanceId balance() {
            return new BalanceId(group, unit);
        }
    }

    public LocalDate day() {
        return DateRange.dayOf(at);
    }

    LedgerEntry datedAt(Instant other) {
        return new LedgerEntry(id, other, by, reason, request, postings, jobs);
    }
}
