package hpcbudget.core.metering;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreReader;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Collection;
import java.util.Set;

/** Marks the months whose bill and usage are as they were when they were last summed up. */
public final class ValidSummaryRepository {
    private static final RecordType<LocalDate> SHELF = new RecordType<>("seals", LocalDate.class);

    private ValidSummaryRepository() {}

    public static Write seal(YearMonth month) {
        return SHELF.put(month.atDay(1).toString(), month.atDay(1));
    }

    public static Set<YearMonth> read(StoreReader records) {
        return records.all(SHELF).values().stream().map(YearMonth::from).collect(toSet());
    }

    /** To be called before those days change. A crash between the two only has a month summed up again. */
    public static void breakFor(StoreSession session, Collection<LocalDate> days) {
        if (!days.isEmpty()) {
            Set<YearMonth> changing = days.stream().map(YearMonth::from).collect(toSet());
            session.commitInPieces(read(session).stream()
                    .filter(changing::contains)
                    .map(month -> SHELF.delete(month.atDay(1).toString()))
                    .toList());
        }
    }
}
