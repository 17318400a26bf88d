package hpcbudget.core.value;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * Amounts by key and day, which can be summed over any range of days without walking it. Each key has a Fenwick tree
 * over the span given at the start; days outside that span count as zero.
 */
public final class DailyTotals<K> {
    /** One key's amount on each day from a first. */
    public record Series<K>(K key, LocalDate first, List<Long> amounts) {}

    private final long firstDay;
    private final int length;
    private final Map<K, long[]> trees = new LinkedHashMap<>();

    public DailyTotals(DateRange span) {
        this.firstDay = span.first().toEpochDay();
        this.length = Math.toIntExact(span.length());
    }

    public void add(K key, LocalDate day, long amount) {
        add(key, day.toEpochDay(), amount);
    }

    private void add(K key, long day, long amount) {
        long position = day - firstDay + 1;
        if (position < 1 || position > length) {
            return;
        }
        long[] tree = trees.computeIfAbsent(key, unused -> new long[length + 1]);
        for (int node = (int) position; node <= length; node += Integer.lowestOneBit(node)) {
            tree[node] = Math.addExact(tree[node], amount);
        }
    }

    public void add(Series<K> series) {
        long day = series.first().toEpochDay();
        for (long amount : series.amounts()) {
            add(series.key(), day++, amount);
        }
    }

    public List<Series<K>> series() {
        List<LocalDate> days = LongStream.range(firstDay, firstDay + length)
                .mapToObj(LocalDate::ofEpochDay)
                .toList();
        return trees.keySet().stream()
                .map(key -> new Series<>(
                        key,
                        days.get(0),
                        days.stream()
                                .map(day -> sum(key, new DateRange(day, day)))
                                .toList()))
                .toList();
    }

    /** Adds every day of one key to another. */
    public void include(K into, K from) {
        long[] source = trees.get(from);
        if (source != null) {
            long[] target = trees.computeIfAbsent(into, unused -> new long[length + 1]);
            Arrays.setAll(target, node -> Math.addExact(target[node], source[node]));
        }
    }

    public long sum(K key, DateRange range) {
        long[] tree = trees.get(key);
        long first = range.first().toEpochDay();
        long last = range.last().toEpochDay();
        return tree == null || last < first ? 0 : through(tree, last) - through(tree, first - 1);
    }

    public Set<K> keys() {
        return Collections.unmodifiableSet(trees.keySet());
    }

    private long through(long[] tree, long day) {
        long total = 0;
        for (int node = (int) Math.max(0, Math.min(length, day - firstDay + 1));
                node > 0;
                node -= Integer.lowestOneBit(node)) {
            total += tree[node];
        }
        return total;
    }
}
