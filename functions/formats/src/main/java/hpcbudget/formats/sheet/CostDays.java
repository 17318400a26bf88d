package hpcbudget.formats.sheet;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.metering.bill.CostLine;
import hpcbudget.core.metering.rate.NodePool;
import hpcbudget.formats.table.TableRow;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The lines of a cost file, by day. They are packed into arrays, because five years of a thousand groups are two million lines. */
final class CostDays {
    /** What a line is the cost of. */
    record Item(String group, NodePool pool, boolean overhead) {}

    /** What tells the lines of one day apart. */
    private record Key(Item item, int secondOfDay, List<String> otherText) {}

    /** @param cells a hash of the whole row */
    private record Line(int key, int cells, int part, int number, long micros, long seconds) {
        static final int LONGS = 4;

        void packInto(LongStream.Builder day) {
            day.add(pair(key, cells)).add(pair(part, number)).add(micros).add(seconds);
        }

        static List<Line> unpack(long[] day) {
            return IntStream.iterate(0, at -> at < day.length, at -> at + LONGS)
                    .mapToObj(at -> new Line(
                            (int) (day[at] >> 32),
                            (int) day[at],
                            (int) (day[at + 1] >> 32),
                            (int) day[at + 1],
                            day[at + 2],
                            day[at + 3]))
                    .toList();
        }

        private static long pair(int high, int low) {
            return ((long) high << 32) | Integer.toUnsignedLong(low);
        }
    }

    private final List<Key> keys;
    private final NavigableMap<LocalDate, long[]> days;

    private CostDays(List<Key> keys, NavigableMap<LocalDate, long[]> days) {
        this.keys = keys;
        this.days = days;
    }

    Stream<CostLine> lines(DateRange range) {
        return days.entrySet().stream()
                .filter(day -> range.contains(day.getKey()))
                .flatMap(day -> lines(day.getKey(), Line.unpack(day.getValue())));
    }

    boolean spans(LocalDate day) {
        return days.floorKey(day) != null && days.ceilingKey(day) != null;
    }

    /** The hours of a day are added up. */
    private Stream<CostLine> lines(LocalDate day, List<Line> lines) {
        boolean hourly = lines.stream().anyMatch(line -> keys.get(line.key()).secondOfDay() > 0);
        Collection<Line> daily = !hourly
                ? lines
                : lines.stream()
                        .collect(toMap(
                                line -> keys.get(line.key()).item(),
                                line -> line,
                                (one, other) -> new Line(
                                        one.key(),
                                        0,
                                        0,
                                        0,
                                        one.micros() + other.micros(),
                                        one.seconds() + other.seconds()),
                                LinkedHashMap::new))
                        .values();
        return daily.stream().map(line -> {
            Item item = keys.get(line.key()).item();
            return new CostLine(
                    day, item.group(), new Money(line.micros()), item.pool(), item.overhead(), line.seconds());
        });
    }

    /** Takes the rows in any order. Where two joined downloads give the same cost, the later one counts, since AWS revises its last days. */
    static final class Builder {
        private static final int SECONDS_IN_DAY = 86_400;

        private final String file;
        private final Map<Key, Integer> keys = new LinkedHashMap<>();
        private final Map<LocalDate, LongStream.Builder> open = new HashMap<>();
        private final NavigableMap<LocalDate, Integer> overlaps = new TreeMap<>();
        private final NavigableMap<LocalDate, Integer> repeats = new TreeMap<>();

        Builder(String file) {
            this.file = file;
        }

        void add(TableRow row, Instant time, Item item, Money cost, long seconds) {
            int key = keys.computeIfAbsent(
                    new Key(item, Math.floorMod(time.getEpochSecond(), SECONDS_IN_DAY), row.otherText()),
                    unused -> keys.size());
            new Line(key, row.cells().hashCode(), row.part(), (int) row.line(), cost.micros(), seconds)
                    .packInto(open.computeIfAbsent(DateRange.dayOf(time), day -> LongStream.builder()));
        }

        CostDays build() {
            NavigableMap<LocalDate, long[]> days = new TreeMap<>();
            for (LocalDate day : List.copyOf(open.keySet())) {
                days.put(
                        day,
                        withoutOverlap(
                                day,
                                Line.unpack(
                                        requireNonNull(open.remove(day)).build().toArray())));
            }
            return new CostDays(List.copyOf(keys.keySet()), days);
        }

        /** Once it has been built. */
        List<String> warnings() {
            return Stream.concat(
                            warning(
                                    overlaps,
                                    "two downloads overlap on %s, and only the later one counts there; remove the earlier lines, or the header between the two if both are to count"),
                            warning(
                                    repeats,
                                    "an earlier line is repeated exactly on %s, and both count; if two downloads overlap, remove the repeats"))
                    .toList();
        }

        private long[] withoutOverlap(LocalDate day, List<Line> lines) {
            Map<Integer, Line> latest = new HashMap<>();
            lines.forEach(line -> latest.put(line.key(), line));
            Set<Line> seen = new HashSet<>();
            LongStream.Builder kept = LongStream.builder();
            for (Line line : lines) {
                Line last = latest.getOrDefault(line.key(), line);
                if (last.part() > line.part()) {
                    overlaps.putIfAbsent(day, last.number());
                    continue;
                }
                if (latest.size() < lines.size()
                        && line.micros() != 0
                        && !seen.add(new Line(line.key(), line.cells(), 0, 0, line.micros(), 0))) {
                    repeats.putIfAbsent(day, line.number());
                }
                line.packInto(kept);
            }
            return kept.build().toArray();
        }

        private Stream<String> warning(NavigableMap<LocalDate, Integer> lines, String form) {
            return Stream.ofNullable(lines.firstEntry())
                    .map(first ->
                            file + " line " + first.getValue() + ": " + form.replace("%s", Text.list(lines.keySet())));
        }
    }
}
