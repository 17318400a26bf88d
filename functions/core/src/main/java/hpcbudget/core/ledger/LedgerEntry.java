package hpcbudget.core.ledger;

import hpcbudget.core.common.Checksum;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Renames;
import hpcbudget.core.metering.job.JobOwner;
import hpcbudget.core.metering.rate.JobAttempt;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One entry in the ledger. It never changes; a correction is another entry.
 *
 * @param request what was asked for, by which a retry is told from another use of the same id
 * @param postings made together or not at all
 * @param jobs the attempts that it refunds
 * @param costs the dollars that it refunds or moves, by day and owner
 * @param move nothing unless it charges those to another fund
 * @param fund the one that an adjustment is for, if it names one
 */
public record LedgerEntry(
        String id,
        Instant at,
        String by,
        String reason,
        String request,
        List<Posting> postings,
        List<JobAttempt.Key> jobs,
        List<Cost> costs,
        @Nullable Move move,
        @Nullable String fund) {
    /** What some jobs cost a group on one day. */
    public record Cost(GroupName group, LocalDate day, JobOwner owner, Money amount) {}

    /**
     * Between two funds of one group.
     *
     * @param from empty for jobs, which leave whichever funds paid for them
     * @param jobs the attempts that are moved
     */
    public record Move(String from, String to, List<JobAttempt.Key> jobs) {}

    /** An amount for one group, in millionths of its unit. */
    public record Posting(GroupName group, BalanceUnit unit, long micros) {
        public BalanceId balance() {
            return new BalanceId(group, unit);
        }
    }

    public LocalDate day() {
        return DateRange.dayOf(at);
    }

    /** From the first to the last that it bears on: its own, and those of its costs. */
    DateRange days() {
        List<LocalDate> days =
                Stream.concat(Stream.of(day()), costs.stream().map(Cost::day)).toList();
        return new DateRange(Collections.min(days), Collections.max(days));
    }

    /** Nothing but its time can change, so its id stands for the rest. */
    long checksum() {
        return new Checksum().add(id).add(at.toEpochMilli()).value();
    }

    /** With its groups under their present names. */
    LedgerEntry after(Renames renames) {
        return renames.all().isEmpty()
                ? this
                : new LedgerEntry(
                        id,
                        at,
                        by,
                        reason,
                        request,
                        postings.stream()
                                .map(posting -> new Posting(
                                        renames.presentName(posting.group(), at), posting.unit(), posting.micros()))
                                .toList(),
                        jobs,
                        costs.stream()
                                .map(cost -> new Cost(
                                        renames.presentName(cost.group(), at), cost.day(), cost.owner(), cost.amount()))
                                .toList(),
                        move,
                        fund);
    }

    LedgerEntry datedAt(Instant other) {
        return new LedgerEntry(id, other, by, reason, request, postings, jobs, costs, move, fund);
    }
}
