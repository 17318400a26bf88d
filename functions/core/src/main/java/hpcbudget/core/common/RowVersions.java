package hpcbudget.core.common;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toCollection;

import java.time.LocalDate;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every version of a list of rows, by the day on which it was accepted. An undated edit holds from that day; only a
 * new row with a date of its own reaches back before it.
 */
public final class RowVersions<T extends DatedRow> {
    private final NavigableMap<LocalDate, List<T>> versions;
    private @Nullable NavigableMap<LocalDate, List<T>> dated;

    /** There is at least one version. */
    public RowVersions(NavigableMap<LocalDate, List<T>> versions) {
        this.versions = versions;
    }

    /** Rows that have always been as they are. */
    public static <T extends DatedRow> RowVersions<T> fixed(List<T> rows) {
        return new RowVersions<>(new TreeMap<>(Map.of(LocalDate.MIN, rows)));
    }

    public SortedMap<LocalDate, List<T>> versions() {
        return Collections.unmodifiableSortedMap(versions);
    }

    public List<T> current() {
        return versions.lastEntry().getValue();
    }

    public Stream<T> everyRow() {
        return versions.values().stream().flatMap(List::stream);
    }

    /** Those days, cut wherever the rows that hold can change. */
    public List<DateRange> stretches(DateRange span) {
        NavigableSet<LocalDate> cuts = new TreeSet<>(versions.keySet());
        cuts.add(span.first());
        everyRow().map(DatedRow::days).forEach(days -> {
            cuts.add(days.first());
            if (days.last().isBefore(span.last())) {
                cuts.add(days.last().plusDays(1));
            }
        });
        cuts.removeIf(day -> !span.contains(day));
        return cuts.stream()
                .map(first -> new DateRange(
                        first,
                        Optional.ofNullable(cuts.higher(first))
                                .map(next -> next.minusDays(1))
                                .orElse(span.last())))
                .toList();
    }

    /** For each key, the row that was in force on a day. The first version also stands for the days before it. */
    public Map<String, T> inForce(LocalDate day) {
        Map<String, T> rows = new LinkedHashMap<>();
        LocalDate asOf = DateRange.later(day, versions.firstKey());
        Stream<T> then = Stream.ofNullable(versions.floorEntry(asOf)).flatMap(version -> version.getValue().stream());
        addLatest(
                rows,
                Stream.concat(
                        then,
                        datedAsFirstAccepted().tailMap(asOf, false).values().stream()
                                .flatMap(List::stream)),
                day);
        return rows;
    }

    /** Looks among the rows in force on a day, and then among the first that were accepted later and would have covered it. */
    public <R> Optional<R> inForceElseNext(LocalDate day, Function<Map<String, T>, Optional<R>> find) {
        return find.apply(inForce(day)).or(() -> find.apply(firstAfter(day)));
    }

    /** For each key, the first row accepted after a day that would have covered it. */
    private Map<String, T> firstAfter(LocalDate day) {
        Map<String, T> rows = new LinkedHashMap<>();
        versions.tailMap(day, false).values().forEach(version -> addLatest(rows, version.stream(), day));
        return rows;
    }

    /** The current rows that have dates, each as it first stood, by the day on which it did. A later edit of one holds from its own day. */
    private NavigableMap<LocalDate, List<T>> datedAsFirstAccepted() {
        if (dated == null) {
            Set<List<Object>> unseen = current().stream()
                    .filter(row -> row.from() != null)
                    .map(RowVersions::identity)
                    .collect(toCollection(HashSet::new));
            NavigableMap<LocalDate, List<T>> found = new TreeMap<>();
            versions.forEach((day, rows) -> found.put(
                    day,
                    rows.stream().filter(row -> unseen.remove(identity(row))).toList()));
            dated = found;
        }
        return dated;
    }

    private static List<Object> identity(DatedRow row) {
        return List.of(row.key(), row.days().first());
    }

    private void addLatest(Map<String, T> rows, Stream<T> candidates, LocalDate day) {
        candidates
                .filter(row -> row.days().contains(day))
                .sorted(comparing((T row) -> row.days().first()).reversed())
                .forEach(row -> rows.putIfAbsent(row.key(), row));
    }
}
