package hpcbudget.core.ledger;

import static java.util.Comparator.comparing;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.store.StoreReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Every entry, by group. */
public final class Entries {
    /** What one entry does to one balance. */
    public record Line(LedgerEntry entry, long micros) {}

    private record Balance(GroupName group, BalanceUnit unit) {}

    public static final Entries NONE = new Entries(List.of());

    private final Map<Balance, List<Line>> lines = new HashMap<>();
    private final Set<JobAttempt.Key> refunded = new HashSet<>();

    public Entries(Collection<LedgerEntry> entries) {
        for (LedgerEntry entry :
                entries.stream().sorted(comparing(LedgerEntry::at)).toList()) {
            entry.postings()
                    .forEach(posting -> lines.computeIfAbsent(
                                    new Balance(posting.group(), posting.unit()), unused -> new ArrayList<>())
                            .add(new Line(entry, posting.micros())));
            refunded.addAll(entry.jobs());
        }
    }

    public static Entries read(StoreReader records) {
        return new Entries(records.all(LedgerEntry.SHELF).values());
    }

    public List<Line> of(GroupName group, BalanceUnit unit, DateRange days) {
        List<Line> own = lines.get(new Balance(group, unit));
        return own == null
                ? List.of()
                : own.stream().filter(line -> days.contains(line.entry().day())).toList();
    }

    public long net(GroupName group, BalanceUnit unit, DateRange days) {
        long net = 0;
        for (Line line : of(group, unit, days)) {
            net = Math.addExact(net, line.micros());
        }
        return net;
    }

    public boolean refunded(JobAttempt.Key attempt) {
        return refunded.contains(attempt);
    }
}
