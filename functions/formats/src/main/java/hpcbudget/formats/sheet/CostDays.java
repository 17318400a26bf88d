package hpcbudget.formats.sheet;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.metering.bill.CostLine;
import hpcbudget.core.metering.rate.NodePool;
import hpcbudget.formats.table.TableRow;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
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

    /**
     * What tells the lines of one day apart.
     *
     * @param bought the cells that say what was paid for, such as the service
     */
    private record Key(Item item, int secondOfDay, List<String> bought, List<String> otherText) {
        boolean saysWhatWasBought() {
            return !item.pool().equals(NodePool.UNKNOWN)
                    || item.overhead()
                    || bought.stream().anyMatch(cell -> !cell.isEmpty());
        }

        /** Without the group's name, whose case may differ. */
        Key detail() {
            return new Key(new Item("", item.pool(), item.overhead()), secondOfDay, bought, otherText);
        }

        /** What two downloads must share in order to overlap, beside the day and the group. */
        Key comparedBy(boolean hour, boolean purchase) {
            return new Key(
                    purchase ? detail().item() : new Item("", NodePool.UNKNOWN, false),
                    hour ? secondOfDay : 0,
                    purchase ? bought : List.of(),
                    List.of());
        }
    }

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
        private final NavigableMap<LocalDate, Integer> unlikeOverlaps = new TreeMap<>();
        private final Set<Integer> hourlyParts = new HashSet<>();
        private final NavigableMap<LocalDate, Integer> repeats = new TreeMap<>();

        Builder(String file) {
            this.file = file;
        }

        void add(TableRow row, Instant time, Item item, List<String> bought, Money cost, long seconds) {
            int secondOfDay = Math.floorMod(time.getEpochSecond(), SECONDS_IN_DAY);
            if (secondOfDay > 0) {
                hourlyParts.add(row.part());
            }
            int key = keys.computeIfAbsent(new Key(item, secondOfDay, bought, row.otherText()), unused -> keys.size());
            new Line(key, row.cells().hashCode(), row.part(), (int) row.line(), cost.micros(), seconds)
                    .packInto(open.computeIfAbsent(DateRange.dayOf(time), day -> LongStream.builder()));
        }

        CostDays build() {
            List<Key> known = List.copyOf(keys.keySet());
            NavigableMap<LocalDate, long[]> days = new TreeMap<>();
            for (LocalDate day : List.copyOf(open.keySet())) {
                days.put(
                        day,
                        withoutOverlap(
                                day,
                                known,
                                Line.unpack(
                                        requireNonNull(open.remove(day)).build().toArray())));
            }
            return new CostDays(known, days);
        }

        /** Once it has been built. */
        List<String> warnings() {
            return Stream.of(
                            warning(
                                    unlikeOverlaps,
                                    "two downloads overlap on %s in lines that differ in their hours or other columns, and only the later one counts there; check that it is whole and remove the earlier lines, or remove the header between the two if both are to count"),
                            warning(
                                    overlaps,
                                    "two downloads overlap on %s, and only the later one counts there; remove the earlier lines, or the header between the two if both are to count"),
                            warning(
                                    repeats,
                                    "an earlier line is repeated exactly on %s, and both count; if two downloads overlap, remove the repeats"))
                    .flatMap(each -> each)
                    .toList();
        }

        private long[] withoutOverlap(LocalDate day, List<Key> known, List<Line> lines) {
            Set<Line> replaced = new HashSet<>();
            if (lines.get(0).part() != lines.get(lines.size() - 1).part()) {
                lines.stream()
                        .collect(groupingBy(
                                line -> GroupName.fold(
                                        known.get(line.key()).item().group()),
                                LinkedHashMap::new,
                                toList()))
                        .values()
                        .forEach(ofGroup -> replaced.addAll(replaced(day, known, ofGroup)));
            }
            Set<Line> seen = new HashSet<>();
            LongStream.Builder kept = LongStream.builder();
            for (Line line : lines) {
                if (!replaced.isEmpty() && replaced.contains(line)) {
                    continue;
                }
                if (line.micros() != 0 && !seen.add(new Line(line.key(), line.cells(), 0, 0, line.micros(), 0))) {
                    repeats.putIfAbsent(day, line.number());
                }
                line.packInto(kept);
            }
            return kept.build().toArray();
        }

        /** Of one group's lines for a day. Hours, and what was bought, tell downloads apart only if all of them give these. */
        private List<Line> replaced(LocalDate day, List<Key> known, List<Line> lines) {
            boolean byHour = lines.stream().allMatch(line -> hourlyParts.contains(line.part()));
            boolean byPurchase =
                    lines.stream().allMatch(line -> known.get(line.key()).saysWhatWasBought());
            List<Line> replaced = new ArrayList<>();
            for (List<Line> same : lines.stream()
                    .collect(groupingBy(
                            line -> known.get(line.key()).comparedBy(byHour, byPurchase), LinkedHashMap::new, toList()))
                    .values()) {
                Line last = same.get(same.size() - 1);
                Map<Boolean, List<Line>> byAge =
                        same.stream().collect(partitioningBy(line -> line.part() < last.part()));
                List<Line> earlier = requireNonNull(byAge.get(true));
                if (!earlier.isEmpty()) {
                    boolean alike = details(known, earlier).equals(details(known, requireNonNull(byAge.get(false))));
                    (alike ? overlaps : unlikeOverlaps).putIfAbsent(day, last.number());
                    replaced.addAll(earlier);
                }
            }
            return replaced;
        }

        private static Set<Key> details(List<Key> known, List<Line> lines) {
            return lines.stream().map(line -> known.get(line.key()).detail()).collect(toSet());
        }

        private Stream<String> warning(NavigableMap<LocalDate, Integer> lines, String form) {
            return Stream.ofNullable(lines.firstEntry())
                    .map(first ->
                            file + " line " + first.getValue() + ": " + form.replace("%s", Text.list(lines.keySet())));
        }
    }
}
