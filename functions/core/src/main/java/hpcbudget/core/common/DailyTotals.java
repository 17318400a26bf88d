package hpcbudget.core.common;

import java.time.LocalDate;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Amounts by key and day, which can be summed over any range of days without walking it. Days outside the span given at the start count as zero. */
public final class DailyTotals<K> {
    /** One key's amount on each day from a first. */
    @SuppressWarnings(
            "ArrayRecordComponent") // A year of a large site is most of a million numbers, read in every cycle.
    public record Series<K>(K key, LocalDate first, long[] amounts) {}

    private final long firstDay;
    private final int length;
    private final Map<K, Row> rows = new LinkedHashMap<>();

    public DailyTotals(DateRange span) {
        this.firstDay = span.first().toEpochDay();
        this.length = Math.toIntExact(span.length());
    }

    public void add(K key, LocalDate day, long amount) {
        add(new Series<>(key, day, new long[] {amount}));
    }

    public void add(Series<K> series) {
        long before = series.first().toEpochDay() - firstDay;
        long[] amounts = series.amounts();
        if (before < length && before + amounts.length > 0) {
            Row row = rows.computeIfAbsent(series.key(), unused -> new Row(length));
            for (long day = Math.max(0, before); day < Math.min(length, before + amounts.length); day++) {
                row.add((int) day, amounts[(int) (day - before)]);
            }
        }
    }

    public List<Series<K>> series() {
        return rows.entrySet().stream()
                .map(each -> series(each.getKey(), each.getValue()))
                .toList();
    }

    /** Adds every day of one key to another. */
    public void include(K into, K from) {
        Row source = rows.get(from);
        if (source != null) {
            add(series(into, source));
        }
    }

    public long sum(K key, DateRange range) {
        Row row = rows.get(key);
        int first = withinSpan(range.first().toEpochDay());
        int end = withinSpan(range.last().toEpochDay() + 1);
        return row == null || end <= first ? 0 : row.before(end) - row.before(first);
    }

    /** Of each day that has an amount, so that it does not depend on the span. */
    public long checksum(K key, DateRange range) {
        Checksum checksum = new Checksum();
        Row row = rows.get(key);
        int end = withinSpan(range.last().toEpochDay() + 1);
        for (int day = withinSpan(range.first().toEpochDay()); row != null && day < end; day++) {
            if (row.on(day) != 0) {
                checksum.add(firstDay + day).add(row.on(day));
            }
        }
        return checksum.value();
    }

    public Set<K> keys() {
        return Collections.unmodifiableSet(rows.keySet());
    }

    private Series<K> series(K key, Row row) {
        return new Series<>(
                key,
                LocalDate.ofEpochDay(firstDay),
                IntStream.range(0, length).mapToLong(row::on).toArray());
    }

    private int withinSpan(long day) {
        return (int) Math.max(0, Math.min(length, day - firstDay));
    }

    /**
     * One key's days, counted from zero. They become running totals only as far as has been asked, so it is as cheap to
     * fill them all and then ask, as a cycle does, as to add each new day between questions, as a replay does.
     */
    private static final class Row {
        /** The first {@code summed} are running totals, and the rest are their own day's amount. */
        private final long[] cells;

        private int summed = 1;

        Row(int length) {
            this.cells = new long[length];
        }

        void add(int day, long amount) {
            for (int cell = day; cell == day || cell < summed; cell++) {
                cells[cell] = Math.addExact(cells[cell], amount);
            }
        }

        long on(int day) {
            return day == 0 || day >= summed ? cells[day] : cells[day] - cells[day - 1];
        }

        long before(int day) {
            for (; summed < day; summed++) {
                cells[summed] = Math.addExact(cells[summed], cells[summed - 1]);
            }
            return day == 0 ? 0 : cells[day - 1];
        }
    }
}
