package hpcbudget.core.common;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.time.LocalDate;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The {@link RowVersions} under each {@link DatedRow#storageKey} of a list. Only what a day changed is stored, so a long list that is
 * edited daily costs a cycle its edits, and not a copy for each day.
 */
public final class RowHistory<T extends DatedRow> {
    /** How one day's changes are stored. */
    public interface Edit<T> {
        /** All the rows under each storage key that changed, which for one that was dropped are none. */
        Map<String, List<T>> rows();
    }

    /** A row, and some days on end for which it was in force. */
    public record RowInForce<T>(T row, DateRange days) {}

    private final LocalDate firstAccepted;
    private final Map<String, RowVersions<T>> byStorageKey = new LinkedHashMap<>();

    /** The edits are by the day on which each was accepted. */
    public RowHistory(SortedMap<String, ? extends Edit<T>> edits) {
        this.firstAccepted = edits.isEmpty() ? LocalDate.MIN : LocalDate.parse(edits.firstKey());
        Map<String, NavigableMap<LocalDate, List<T>>> versions = new LinkedHashMap<>();
        edits.forEach((key, edit) -> {
            LocalDate day = LocalDate.parse(key);
            edit.rows()
                    .forEach((storageKey, rows) -> versions.computeIfAbsent(storageKey, unused -> noneAtFirst())
                            .put(day, rows));
        });
        versions.forEach((storageKey, own) -> byStorageKey.put(storageKey, new RowVersions<>(own)));
    }

    /** A list that has always been as it is. */
    public static <T extends DatedRow> RowHistory<T> fixed(List<T> rows) {
        Edit<T> whole = () -> byStorageKey(rows);
        return new RowHistory<>(new TreeMap<>(Map.of(LocalDate.MIN.toString(), whole)));
    }

    public RowVersions<T> under(String storageKey) {
        RowVersions<T> versions = byStorageKey.get(storageKey);
        return versions == null ? new RowVersions<>(noneAtFirst()) : versions;
    }

    /** Those that have been dropped too, in the order in which they first appeared. */
    public Collection<RowVersions<T>> all() {
        return Collections.unmodifiableCollection(byStorageKey.values());
    }

    public List<T> current() {
        return all().stream().flatMap(versions -> versions.current().stream()).toList();
    }

    /** Every row that was in force in those days, the earliest first. */
    public Stream<RowInForce<T>> rowsInForce(DateRange span) {
        return all().stream()
                .flatMap(versions -> versions.stretches(span).stream()
                        .flatMap(days -> versions.inForce(days.first()).values().stream()
                                .map(row -> new RowInForce<>(row, days))))
                .sorted(comparing(each -> each.days().first()));
    }

    /** The day of the first edit, which also stands for the days before it. */
    public LocalDate firstAccepted() {
        return firstAccepted;
    }

    /** A storage key that was added later must not reach back as the first edit does. */
    private NavigableMap<LocalDate, List<T>> noneAtFirst() {
        return new TreeMap<>(Map.of(firstAccepted, List.of()));
    }

    /** How these rows differ from the latest. */
    public Map<String, List<T>> changesTo(List<T> rows) {
        Map<String, List<T>> changes = byStorageKey(rows);
        byStorageKey.forEach((storageKey, versions) -> {
            changes.putIfAbsent(storageKey, List.of());
            changes.remove(storageKey, versions.current());
        });
        return changes;
    }

    private static <T extends DatedRow> Map<String, List<T>> byStorageKey(List<T> rows) {
        return rows.stream().collect(groupingBy(DatedRow::storageKey, LinkedHashMap::new, toList()));
    }
}
