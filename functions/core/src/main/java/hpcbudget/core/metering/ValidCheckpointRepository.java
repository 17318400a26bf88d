package hpcbudget.core.metering;

import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;

/** Marks the checkpoints of funds whose days have not been metered differently since. A month has at most one, named by its last day. */
public record ValidCheckpointRepository(StoreSession session) {
    private static final RecordType<LocalDate> VALID = new RecordType<>("fund-seals", LocalDate.class);

    public Write marking(LocalDate through) {
        return VALID.put(YearMonth.from(through).toString(), through);
    }

    public Write unmarking(YearMonth month) {
        return VALID.delete(month.toString());
    }

    /** The earliest first. */
    public List<LocalDate> read() {
        return List.copyOf(session.all(VALID).values());
    }

    /** To be called before that day changes. A crash between the two only has funds drawn again. */
    public void invalidate(LocalDate day) {
        session.commitInPieces(read().stream()
                .filter(through -> !through.isBefore(day))
                .map(through -> unmarking(YearMonth.from(through)))
                .toList());
    }
}
