package hpcbudget.core.app.repository;

import hpcbudget.core.common.DatedRow;
import hpcbudget.core.common.RowHistory;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps one list of dated rows, such as the budget sheet, as the changes of each day. */
public final class RowHistoryRepository<T extends DatedRow, E extends RowHistory.Edit<T>> {
    private final StoreSession session;
    private final RecordType<E> edits;
    private final Function<Map<String, List<T>>, E> asEdit;
    private @Nullable RowHistory<T> accepted;

    RowHistoryRepository(StoreSession session, RecordType<E> edits, Function<Map<String, List<T>>, E> asEdit) {
        this.session = session;
        this.edits = edits;
        this.asEdit = asEdit;
    }

    /** What cycles have accepted. */
    public RowHistory<T> read() {
        return accepted != null ? accepted : new RowHistory<>(session.all(edits));
    }

    /** Records how today's rows differ from yesterday's, unless that is on record. No edit may be later than today. */
    public RowHistory<T> accept(List<T> rows, LocalDate today) {
        SortedMap<String, E> byDay = new TreeMap<>(session.all(edits));
        RowHistory<T> history = new RowHistory<>(byDay);
        if (!history.changesTo(rows).isEmpty()) {
            E edit = asEdit.apply(new RowHistory<>(byDay.headMap(today.toString())).changesTo(rows));
            session.commit(List.of(edits.put(today.toString(), edit)));
            byDay.put(today.toString(), edit);
            history = new RowHistory<>(byDay);
        }
        accepted = history;
        return history;
    }

    /** Drops the edits of later days. The next cycle accepts the rows as they then are. */
    void rewindTo(LocalDate today) {
        session.commitInPieces(session.all(edits).tailMap(today.plusDays(1).toString()).keySet().stream()
                .map(edits::delete)
                .toList());
        accepted = null;
    }
}
