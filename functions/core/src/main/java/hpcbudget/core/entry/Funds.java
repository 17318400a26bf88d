package hpcbudget.core.entry;

import hpcbudget.core.value.Account;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.GroupName;

/**
 * A balance that entries can be made to, as a cycle last saw it.
 *
 * @param days the days that it covers
 * @param posted the part of {@code available} that entries had made by then
 * @param perServiceUnit what one service unit is worth in it, in millionths
 */
public record Funds(
        GroupName group, Account account, Unit unit, DateRange days, long available, long posted, long perServiceUnit) {
    /** With the entries that have been made since. */
    long availableAfter(Entries entries) {
        return available - posted + entries.net(group, unit, days);
    }

    Entry.Posting posting(long micros) {
        return new Entry.Posting(group, unit, micros);
    }
}
