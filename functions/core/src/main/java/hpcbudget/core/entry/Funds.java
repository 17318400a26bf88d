package hpcbudget.core.entry;

import hpcbudget.core.value.Account;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.Exact;
import hpcbudget.core.value.GroupName;
import hpcbudget.core.value.ServiceUnits;

/**
 * A balance that entries can be made to, as a cycle last saw it.
 *
 * @param days the days that it covers
 * @param posted the part of {@code available} that entries had made by then
 * @param perServiceUnit what one service unit is worth in it, in millionths
 */
public record Funds(
        GroupName group, Account account, Unit unit, DateRange days, long available, long posted, long perServiceUnit) {
    /** What some use would take from it at today's price, in millionths. */
    public long worth(ServiceUnits units) {
        return Exact.scale(units.micros(), perServiceUnit, ServiceUnits.ONE.micros());
    }

    /** With the entries that have been made since. */
    long availableAfter(Entries entries) {
        return available - posted + entries.net(group, unit, days);
    }

    Entry.Posting posting(long micros) {
        return new Entry.Posting(group, unit, micros);
    }
}
