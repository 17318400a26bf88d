package hpcbudget.core.store;

import static java.util.stream.Collectors.toSet;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Collection;
import java.util.Set;

/** Marks the months whose bill and usage are as they were when they were last summed up. */
public final class Seals {
    private static final Shelf<LocalDate> SHELF = new Shelf<>("seals", LocalDate.class);

    private Seals() {}

    public static Write seal(YearMonth month) {
        return SHELF.put(month.atDay(1).toString(), month.atDay(1));
    }

    public static Set<YearMonth> read(Records records) {
        return records.all(SHELF).values().stream().map(YearMonth::from).collect(toSet());
    }

    /** To be called before those days change. A crash between the two only has a month summed up again. */
    public static void breakFor(Session session, Collection<LocalDate> days) {
        if (!days.isEmpty()) {
            Set<YearMonth> changing = days.stream().map(YearMonth::from).collect(toSet());
            session.commitInPieces(read(session).stream()
                    .filter(changing::contains)
                    .map(month -> SHELF.delete(month.atDay(1).toString()))
                    .toList());
        }
    }
}
