package hpcbudget.core.app.repository;

import hpcbudget.core.store.ExportQueue;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Keeps which exports are behind the store. */
public record ExportRepository(StoreSession session) {
    private static final RecordType<LocalDate> REPORTED = new RecordType<>("export-report", LocalDate.class);

    public void workOff(ExportQueue queue, BooleanSupplier timeIsLeft, Consumer<LocalDate> export) {
        queue.workOff(session, timeIsLeft, export);
    }

    public void queue(ExportQueue queue, Collection<LocalDate> days) {
        session.commitInPieces(days.stream().map(queue::add).toList());
    }

    public Optional<LocalDate> lastReported() {
        return REPORTED.read(session);
    }

    public void noteReport(LocalDate day) {
        session.commit(List.of(REPORTED.put(day)));
    }
}
