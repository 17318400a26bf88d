package hpcbudget.core.value;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Amounts by key and day, which can be summed over any range of days without walking it. Each key has a Fenwick tree
 * over the span given at the start; days outside that span count as zero.
 */
public final class DailyTotals<K> {
    private final long firstDay;
    private final int length;
    private final Map<K, long[]> trees = new LinkedHashMap<>();

    public DailyTotals(DateRange span) {
        this.firstDay = span.first().toEpochDay();
        this.length = Math.toIntExact(span.length());
    }

    public void add(K key, LocalDate day, long amount) {
        long position = day.toEpochDay() - firstDay + 1;
        if (position < 1 || position > length) {
            return;
        }
        long[] tree = trees.computeIfAbsent(key, unused -> new long[length + 1]);
        for (int node = (int) position; node <= length; node += Integer.lowestOneBit(node)) {
            tree[node] = Math.addExact(tree[node], amount);
        }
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
