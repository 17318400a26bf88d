package hpcbudget.core.ledger;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Renames;
import hpcbudget.core.metering.rate.JobAttempt;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the entries before some day come to, so that a cycle need not read them. It is derived, so it can always be made again.
 *
 * @param renames how many there had been, since the groups are under the names that they had then
 * @param refunded the recent attempts that they refund
 */
public record EntryTotals(LocalDate before, int renames, List<OfBalance> balances, List<JobAttempt.Key> refunded) {
    /** How long before the totals' day an attempt can have been submitted, and still be listed if it was refunded. */
    public static final int DAYS_OF_REFUNDS = 60;

    /** One balance's.
     *
     * @param checksum the sum of the entries' own
     * @param epochDays those on which something was posted
     * @param micros the net amount of each of those days
     */
    public record OfBalance(GroupName group, BalanceUnit unit, long checksum, List<Long> epochDays, List<Long> micros) {
        BalanceId id() {
            return new BalanceId(group, unit);
        }

        Stream<Entries.Posted> posted(DateRange days) {
            return IntStream.range(0, epochDays.size())
                    .mapToObj(index ->
                            new Entries.Posted(LocalDate.ofEpochDay(epochDays.get(index)), micros.get(index), null))
                    .filter(posted -> days.contains(posted.day()));
        }
    }

    static final EntryTotals NONE = new EntryTotals(LocalDate.MIN, 0, List.of(), List.of());

    /** Of entries that all bear only on days before that one. */
    static EntryTotals of(Entries earlier, LocalDate before, Renames renames) {
        return new EntryTotals(
                before,
                renames.all().size(),
                earlier.balances().stream()
                        .sorted(comparing(BalanceId::group).thenComparing(BalanceId::unit))
                        .map(balance -> {
                            Map<Long, Long> byDay = earlier.of(balance).stream()
                                    .collect(groupingBy(
                                            line -> line.entry().day().toEpochDay(),
                                            TreeMap::new,
                                            summingLong(Entries.Line::micros)));
                            return new OfBalance(
                                    balance.group(),
                                    balance.unit(),
                                    earlier.checksum(balance, before),
                                    List.copyOf(byDay.keySet()),
                                    List.copyOf(byDay.values()));
                        })
                        .toList(),
                earlier.refunded().stream()
                        .filter(attempt -> isRecent(attempt, before))
                        .sorted(comparing(JobAttempt.Key::rawId).thenComparingLong(JobAttempt.Key::time))
                        .toList());
    }

    static boolean isRecent(JobAttempt.Key attempt, LocalDate before) {
        return !DateRange.dayOf(attempt.time()).plusDays(DAYS_OF_REFUNDS).isBefore(before);
    }
}
