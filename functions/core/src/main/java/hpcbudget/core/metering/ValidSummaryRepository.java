package hpcbudget.core.metering;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Collection;
import java.util.Set;

/** Marks the months whose bill and usage are as they were when they were last summed up. */
public record ValidSummaryRepository(StoreSession session) {
    private static final RecordType<LocalDate> VALID = new RecordType<>("seals", LocalDate.class);

    public Write marking(YearMonth month) {
        return VALID.put(month.atDay(1).toString(), month.atDay(1));
    }

    public Set<YearMonth> read() {
        return session.all(VALID).values().stream().map(YearMonth::from).collect(toSet());
    }

    /** To be called before those days change. A crash between the two only has a month summed up again. */
    public void invalidate(Collection<LocalDate> days) {
        if (!days.isEmpty()) {
            Set<YearMonth> changing = days.stream().map(YearMonth::from).collect(toSet());
            session.commitInPieces(read().stream()
                    .filter(changing::contains)
                    .map(month -> VALID.delete(month.atDay(1).toString()))
                    .toList());
        }
    }
}
