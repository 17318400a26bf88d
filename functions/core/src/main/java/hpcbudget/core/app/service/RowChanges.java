package hpcbudget.core.app.service;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import hpcbudget.core.common.DatedRow;
import hpcbudget.core.common.RowHistory;
import hpcbudget.core.common.RowVersions;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts the edits of a sheet into words, with one line for each row that was set, changed or dropped.
 *
 * @param subject what a row is, such as "budget of geo"
 */
record RowChanges<T extends DatedRow>(Function<T, String> subject, Function<T, List<Term>> terms) {
    /** Rows are kept by the day, so that is as exact as the time of a change is. */
    record Change(LocalDate day, String what) {}

    /**
     * One thing that a row says.
     *
     * @param value empty if the row has none
     * @param phrase how it reads in a whole row, with %s for the value; empty if it is named only when it changes
     */
    record Term(String label, String value, String phrase) {
        static Term of(String label, @Nullable Object value, String phrase) {
            return new Term(
                    label,
                    value instanceof List<?> list
                            ? list.stream().map(String::valueOf).collect(joining(", "))
                            : Objects.toString(value, ""),
                    phrase);
        }

        static Term of(String label, @Nullable Object value) {
            return of(label, value, label + " %s");
        }

        private String valueOrNone() {
            return value.isEmpty() ? "none" : value;
        }
    }

    Stream<Change> in(RowHistory<T> history) {
        List<Change> changes = new ArrayList<>();
        for (RowVersions<T> versions : history.all()) {
            List<T> before = List.of();
            for (Map.Entry<LocalDate, List<T>> version : versions.versions().entrySet()) {
                between(before, version.getValue()).forEach(what -> changes.add(new Change(version.getKey(), what)));
                before = version.getValue();
            }
        }
        return changes.stream();
    }

    /** A row is taken for the edit of one that went on the same day if it has the same first day, or if they are the only two. */
    private List<String> between(List<T> before, List<T> after) {
        List<T> gone = before.stream().filter(row -> !after.contains(row)).collect(toCollection(ArrayList::new));
        List<T> added = after.stream().filter(row -> !before.contains(row)).toList();
        List<String> lines = new ArrayList<>();
        for (T row : added) {
            Optional<T> earlier = gone.stream()
                    .filter(old -> old.key().equals(row.key())
                            && (Objects.equals(old.from(), row.from()) || (gone.size() == 1 && added.size() == 1)))
                    .findFirst();
            earlier.ifPresent(gone::remove);
            lines.add(earlier.map(old -> "change " + subject.apply(row) + ": " + difference(old, row))
                    .orElseGet(() -> "set " + whole(row)));
        }
        return Stream.concat(gone.stream().map(row -> "drop " + whole(row)), lines.stream())
                .toList();
    }

    private String whole(T row) {
        return subject.apply(row) + ": "
                + terms.apply(row).stream()
                        .filter(term ->
                                !term.value().isEmpty() && !term.phrase().isEmpty())
                        .map(term -> term.phrase().replace("%s", term.value()))
                        .collect(joining(", "));
    }

    private String difference(T before, T after) {
        List<Term> old = terms.apply(before);
        List<Term> now = terms.apply(after);
        String named = IntStream.range(0, now.size())
                .filter(place -> !old.get(place).equals(now.get(place)))
                .mapToObj(place -> now.get(place).label() + " from "
                        + old.get(place).valueOrNone() + " to " + now.get(place).valueOrNone())
                .collect(joining("; "));
        return named.isEmpty() ? "its rules" : named;
    }
}
