package hpcbudget.core.charging;

import hpcbudget.core.value.ServiceUnits;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** Totals a stream of rows by account, counting each attempt once. It keeps a few numbers for each, so a million fit in little memory. */
public final class Tally {
    /** A key without the strings that most rows would repeat. */
    private record Key(String prefix, long number, long time) {}

    private record Entry(String account, boolean finished, int elapsed, long units, long coreHours) {}

    /** An account's total. */
    public record Total(long jobs, ServiceUnits coreHours, ServiceUnits units) {
        public static final Total NONE = new Total(0, ServiceUnits.ZERO, ServiceUnits.ZERO);

        public Total plus(Total other) {
            return new Total(jobs + other.jobs, coreHours.plus(other.coreHours), units.plus(other.units));
        }
    }

    private static final Comparator<Entry> PRECEDENCE = Comparator.comparing(Entry::finished)
            .thenComparingInt(Entry::elapsed)
            .thenComparingLong(Entry::units)
            .thenComparingLong(Entry::coreHours)
            .thenComparing(Entry::account);

    private final Map<Key, Entry> entries = new HashMap<>();
    private final Map<String, String> names = new HashMap<>();

    /** Whether this row now stands for its attempt. */
    public boolean add(JobAttempt job, Use use) {
        Entry entry = new Entry(
                shared(job.account()),
                job.finished(),
                Math.toIntExact(job.elapsed()),
                use.units().micros(),
                use.coreHours().micros());
        return entries.merge(key(job.cluster(), job.key()), entry, BinaryOperator.maxBy(PRECEDENCE))
                .equals(entry);
    }

    public SortedMap<String, Total> byAccount() {
        Map<String, Total> totals = new HashMap<>();
        entries.values()
                .forEach(entry -> totals.merge(
                        entry.account(),
                        new Total(1, new ServiceUnits(entry.coreHours()), new ServiceUnits(entry.units())),
                        Total::plus));
        return new TreeMap<>(totals);
    }

    private Key key(String cluster, JobAttempt.Key key) {
        String id = key.rawId();
        int digits = id.length();
        while (digits > 0 && id.length() - digits < 18 && Character.isDigit(id.charAt(digits - 1))) {
            digits--;
        }
        long number = digits == id.length() ? -1 : Long.parseLong(id, digits, id.length(), 10);
        return new Key(shared(digits == 0 ? cluster : cluster + " " + id.substring(0, digits)), number, key.time());
    }

    private String shared(String name) {
        return names.computeIfAbsent(name, Function.identity());
    }
}
