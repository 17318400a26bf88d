package hpcbudget.core.entry;

import static java.util.Comparator.comparing;

import hpcbudget.core.charging.JobAttempt;
import hpcbudget.core.store.Records;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.GroupName;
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
    public record Line(Entry entry, long micros) {}

    private record Balance(GroupName group, Unit unit) {}

    public static final Entries NONE = new Entries(List.of());

    private final Map<Balance, List<Line>> lines = new HashMap<>();
    private final Set<JobAttempt.Key> refunded = new HashSet<>();

    public Entries(Collection<Entry> entries) {
        for (Entry entry : entries.stream().sorted(comparing(Entry::at)).toList()) {
            entry.postings()
                    .forEach(posting -> lines.computeIfAbsent(
                                    new Balance(posting.group(), posting.unit()), unused -> new ArrayList<>())
                            .add(new Line(entry, posting.micros())));
            refunded.addAll(entry.jobs());
        }
    }

    public static Entries read(Records records) {
        return new Entries(records.all(Entry.SHELF).values());
    }

    public List<Line> of(GroupName group, Unit unit, DateRange days) {
        List<Line> own = lines.get(new Balance(group, unit));
        return own == null
                ? List.of()
                : own.stream().filter(line -> days.contains(line.entry().day())).toList();
    }

    public long net(GroupName group, Unit unit, DateRange days) {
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
