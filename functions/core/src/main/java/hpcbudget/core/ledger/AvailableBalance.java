package hpcbudget.core.ledger;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.ServiceUnits;

/**
 * A balance that entries can be made to, as a cycle last saw it.
 *
 * @param days the days that it covers
 * @param posted the part of {@code available} that entries had made by then
 * @param perServiceUnit what one service unit is worth in it, in millionths
 */
public record AvailableBalance(
        GroupName group,
        AccountName account,
        BalanceUnit unit,
        DateRange days,
        long available,
        long posted,
        long perServiceUnit) {
    public BalanceId id() {
        return new BalanceId(group, unit);
    }

    /** What some use would take from it at today's price, in millionths. */
    public long worth(ServiceUnits units) {
        return ExactMath.scale(units.micros(), perServiceUnit, ServiceUnits.ONE.micros());
    }

    /** With the entries that have been made since. */
    long availableAfter(Entries entries) {
        return available - posted + entries.net(id(), days);
    }

    LedgerEntry.Posting posting(long micros) {
        return new LedgerEntry.Posting(group, unit, micros);
    }
}
