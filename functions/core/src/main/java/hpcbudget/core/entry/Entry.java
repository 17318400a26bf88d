package hpcbudget.core.entry;

import hpcbudget.core.charging.JobAttempt;
import hpcbudget.core.store.Shelf;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.GroupName;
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
public record Entry(
        String id,
        Instant at,
        String by,
        String reason,
        String request,
        List<Posting> postings,
        List<JobAttempt.Key> jobs) {
    public static final Shelf<Entry> SHELF = new Shelf<>("entries", Entry.class);

    /** An amount for one group, in millionths of its unit. */
    public record Posting(GroupName group, Unit unit, long micros) {}

    public LocalDate day() {
        return DateRange.dayOf(at);
    }
}
