package hpcbudget.core.app.repository;

import hpcbudget.core.common.DatedRow;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Renames;
import hpcbudget.core.common.RowHistory;
import hpcbudget.core.metering.RenameRepository;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Keeps one list of dated rows, such as the budget sheet, as the changes of each day. */
public final class RowHistoryRepository<T extends DatedRow, E extends RowHistory.Edit<T>> {
    private final StoreSession session;
    private final RecordType<E> edits;
    private final Function<Map<String, List<T>>, E> asEdit;
    private final BiFunction<T, UnaryOperator<GroupName>, T> renamed;
    private @Nullable RowHistory<T> accepted;

    RowHistoryRepository(
            StoreSession session,
            RecordType<E> edits,
            Function<Map<String, List<T>>, E> asEdit,
            BiFunction<T, UnaryOperator<GroupName>, T> renamed) {
        this.renamed = renamed;
        this.session = session;
        this.edits = edits;
        this.asEdit = asEdit;
    }

    /** What cycles have accepted. */
    public RowHistory<T> read() {
        return accepted != null ? accepted : new RowHistory<>(underPresentNames());
    }

    /** Records how today's rows differ from yesterday's, unless that is on record. No edit may be later than today. */
    public RowHistory<T> accept(List<T> rows, LocalDate today) {
        SortedMap<String, E> byDay = underPresentNames();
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

    /** The edits as if each group had always had its present name. A row that was dropped is found by the key that it had. */
    private SortedMap<String, E> underPresentNames() {
        SortedMap<String, E> byDay = new TreeMap<>(session.all(edits));
        Renames renames = new RenameRepository(session).read();
        if (renames.all().isEmpty()) {
            return byDay;
        }
        Map<String, String> presentKeys = new HashMap<>();
        byDay.replaceAll((day, edit) -> {
            Map<String, List<T>> changes = new LinkedHashMap<>();
            edit.rows().forEach((key, stored) -> {
                List<T> rows = stored.stream()
                        .map(row -> renamed.apply(row, name -> renames.presentName(name, LocalDate.parse(day))))
                        .toList();
                rows.stream().findFirst().ifPresent(row -> presentKeys.put(key, row.storageKey()));
                changes.merge(presentKeys.getOrDefault(key, key), rows, (one, other) -> one.isEmpty() ? other : one);
            });
            return asEdit.apply(changes);
        });
        return byDay;
    }
}
