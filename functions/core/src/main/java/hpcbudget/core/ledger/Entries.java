package hpcbudget.core.ledger;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.rate.JobAttempt;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every entry, by balance. A cycle has only the totals of the earlier ones, and reads those entries if it is asked for more. */
public final class Entries {
    /** What one entry does to one balance. */
    public record Line(LedgerEntry entry, long micros) {}

    /** What one entry adds to a balance, or without one, what all of that day's do. */
    public record Posted(
            LocalDate day, long micros, @Nullable LedgerEntry entry) {}

    public static final Entries NONE = new Entries(List.of());

    private final Collection<LedgerEntry> listed;
    private final LocalDate listedFrom;
    private final Map<BalanceId, EntryTotals.OfBalance> earlier;
    private final Supplier<Collection<LedgerEntry>> readAll;
    private final Map<BalanceId, List<Line>> lines = new HashMap<>();
    private final Set<JobAttempt.Key> refunded = new HashSet<>();
    private @Nullable Entries whole;

    public Entries(Collection<LedgerEntry> all) {
        this(EntryTotals.NONE, all, () -> all);
    }

    /** Each entry is either in the totals or listed. */
    Entries(EntryTotals totals, Collection<LedgerEntry> listed, Supplier<Collection<LedgerEntry>> readAll) {
        this.listed = listed;
        this.listedFrom = totals.before();
        this.earlier = totals.balances().stream().collect(toMap(EntryTotals.OfBalance::id, each -> each));
        this.readAll = readAll;
        refunded.addAll(totals.refunded());
        for (LedgerEntry entry :
                listed.stream().sorted(comparing(LedgerEntry::at)).toList()) {
            entry.postings()
                    .forEach(posting -> lines.computeIfAbsent(posting.balance(), unused -> new ArrayList<>())
                            .add(new Line(entry, posting.micros())));
            refunded.addAll(entry.jobs());
        }
    }

    public Entries with(LedgerEntry another) {
        return new Entries(
                Stream.concat(whole().listed.stream(), Stream.of(another)).toList());
    }

    public List<Line> of(BalanceId balance) {
        return from(balance, LocalDate.MIN);
    }

    /** At least those that bear on that day or a later one. */
    public List<Line> from(BalanceId balance, LocalDate first) {
        return (first.isBefore(listedFrom) && earlier.containsKey(balance) ? whole() : this).listed(balance);
    }

    public List<Posted> posted(BalanceId balance, DateRange days) {
        return Stream.concat(
                        Stream.ofNullable(earlier.get(balance)).flatMap(totals -> totals.posted(days)),
                        listed(balance).stream()
                                .map(line -> new Posted(line.entry().day(), line.micros(), line.entry()))
                                .filter(posted -> days.contains(posted.day())))
                .toList();
    }

    public long net(BalanceId balance, DateRange days) {
        return posted(balance, days).stream().mapToLong(Posted::micros).reduce(0, Math::addExact);
    }

    /** Of the entries that bear on the days through that one. It is the same whether or not they are in the totals. */
    public long checksum(BalanceId balance, LocalDate through) {
        EntryTotals.OfBalance totals = earlier.get(balance);
        if (totals != null && through.plusDays(1).isBefore(listedFrom)) {
            return whole().checksum(balance, through);
        }
        return (totals == null ? 0 : totals.checksum())
                + listed(balance).stream()
                        .map(Line::entry)
                        .filter(entry -> !entry.days().first().isAfter(through))
                        .mapToLong(LedgerEntry::checksum)
                        .sum();
    }

    public boolean refunded(JobAttempt.Key attempt) {
        return (EntryTotals.isRecent(attempt, listedFrom) ? this : whole()).refunded.contains(attempt);
    }

    Set<JobAttempt.Key> refunded() {
        return whole().refunded;
    }

    Set<BalanceId> balances() {
        return whole().lines.keySet();
    }

    private List<Line> listed(BalanceId balance) {
        return lines.getOrDefault(balance, List.of());
    }

    private synchronized Entries whole() {
        if (whole == null) {
            whole = listedFrom.equals(LocalDate.MIN) ? this : new Entries(readAll.get());
        }
        return whole;
    }
}
