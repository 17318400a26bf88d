package hpcbudget.core.terms;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import hpcbudget.core.store.Records;
import hpcbudget.core.store.Session;
import hpcbudget.core.store.Shelf;
import hpcbudget.core.value.DateRange;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The {@link Terms} under each {@link Term#heading} of a list. Only what a day changed is stored, so a long list that is
 * edited daily costs a cycle its edits, and not a copy for each day.
 */
public final class Register<T extends Term> {
    /** How one day's changes are stored. */
    public interface Edit<T> {
        /** All the rows under each heading that changed, which for one that was dropped are none. */
        Map<String, List<T>> rows();
    }

    /** A row, and some days on end for which it was in force. */
    public record Tenure<T>(T row, DateRange days) {}

    private final LocalDate firstAccepted;
    private final Map<String, Terms<T>> byHeading = new LinkedHashMap<>();

    private Register(SortedMap<String, ? extends Edit<T>> edits) {
        this.firstAccepted = edits.isEmpty() ? LocalDate.MIN : LocalDate.parse(edits.firstKey());
        Map<String, NavigableMap<LocalDate, List<T>>> versions = new LinkedHashMap<>();
        edits.forEach((key, edit) -> {
            LocalDate day = LocalDate.parse(key);
            edit.rows()
                    .forEach((heading, rows) -> versions.computeIfAbsent(heading, unused -> noneAtFirst())
                            .put(day, rows));
        });
        versions.forEach((heading, own) -> byHeading.put(heading, new Terms<>(own)));
    }

    /** A list that has always been as it is. */
    public static <T extends Term> Register<T> fixed(List<T> rows) {
        Edit<T> whole = () -> byHeading(rows);
        return new Register<>(new TreeMap<>(Map.of(LocalDate.MIN.toString(), whole)));
    }

    /** What cycles have accepted. */
    public static <T extends Term> Register<T> read(Records records, Shelf<? extends Edit<T>> shelf) {
        return new Register<>(records.all(shelf));
    }

    /** Records how today's rows differ from yesterday's, unless that is on record. No edit may be later than today. */
    public static <T extends Term, E extends Edit<T>> Register<T> accept(
            Session session, Shelf<E> shelf, Function<Map<String, List<T>>, E> asEdit, List<T> rows, LocalDate today) {
        SortedMap<String, E> edits = new TreeMap<>(session.all(shelf));
        Register<T> recorded = new Register<>(edits);
        if (recorded.changesTo(rows).isEmpty()) {
            return recorded;
        }
        E edit = asEdit.apply(new Register<>(edits.headMap(today.toString())).changesTo(rows));
        session.commit(List.of(shelf.put(today.toString(), edit)));
        edits.put(today.toString(), edit);
        return new Register<>(edits);
    }

    public Terms<T> under(String heading) {
        Terms<T> terms = byHeading.get(heading);
        return terms == null ? new Terms<>(noneAtFirst()) : terms;
    }

    /** Those that have been dropped too, in the order in which they first appeared. */
    public Collection<Terms<T>> all() {
        return Collections.unmodifiableCollection(byHeading.values());
    }

    public List<T> current() {
        return all().stream().flatMap(terms -> terms.current().stream()).toList();
    }

    /** Every row that was in force in those days, the earliest first. */
    public Stream<Tenure<T>> tenures(DateRange span) {
        return all().stream()
                .flatMap(terms -> terms.stretches(span).stream()
                        .flatMap(days ->
                                terms.inForce(days.first()).values().stream().map(row -> new Tenure<>(row, days))))
                .sorted(comparing(tenure -> tenure.days().first()));
    }

    /** The day of the first edit, which also stands for the days before it. */
    public LocalDate firstAccepted() {
        return firstAccepted;
    }

    /** A heading that was added later must not reach back as the first edit does. */
    private NavigableMap<LocalDate, List<T>> noneAtFirst() {
        return new TreeMap<>(Map.of(firstAccepted, List.of()));
    }

    private Map<String, List<T>> changesTo(List<T> rows) {
        Map<String, List<T>> changes = byHeading(rows);
        byHeading.forEach((heading, terms) -> {
            changes.putIfAbsent(heading, List.of());
            changes.remove(heading, terms.current());
        });
        return changes;
    }

    private static <T extends Term> Map<String, List<T>> byHeading(List<T> rows) {
        return rows.stream().collect(groupingBy(Term::heading, LinkedHashMap::new, toList()));
    }
}
