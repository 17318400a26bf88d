package hpcbudget.core.ledger;

import static java.util.Comparator.comparing;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.rate.JobAttempt;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Every entry, by balance. */
public final class Entries {
    /** What one entry does to one balance. */
    public record Line(LedgerEntry entry, long micros) {}

    public static final Entries NONE = new Entries(List.of());

    private final Collection<LedgerEntry> all;
    private final Map<BalanceId, List<Line>> lines = new HashMap<>();
    private final Set<JobAttempt.Key> refunded = new HashSet<>();

    public Entries(Collection<LedgerEntry> entries) {
        this.all = entries;
        for (LedgerEntry entry :
                entries.stream().sorted(comparing(LedgerEntry::at)).toList()) {
            entry.postings()
                    .forEach(posting -> lines.computeIfAbsent(posting.balance(), unused -> new ArrayList<>())
                            .add(new Line(entry, posting.micros())));
            refunded.addAll(entry.jobs());
        }
    }

    public Entries with(LedgerEntry another) {
        return new Entries(Stream.concat(all.stream(), Stream.of(another)).toList());
    }

    public List<Line> of(BalanceId balance) {
        return lines.getOrDefault(balance, List.of());
    }

    public List<Line> of(BalanceId balance, DateRange days) {
        return of(balance).stream()
                .filter(line -> days.contains(line.entry().day()))
                .toList();
    }

    public long net(BalanceId balance, DateRange days) {
        long net = 0;
        for (Line line : of(balance, days)) {
            net = Math.addExact(net, line.micros());
        }
        return net;
    }

    public boolean refunded(JobAttempt.Key attempt) {
        return refunded.contains(attempt);
    }
}
