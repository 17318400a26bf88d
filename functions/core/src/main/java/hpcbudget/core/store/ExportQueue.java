package hpcbudget.core.store;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** The days whose export is behind. A day is added by the commit that changes it, so no crash can leave an export stale. */
public record ExportQueue(RecordType<LocalDate> collection) {
    /** Each by its Monday. */
    public static final ExportQueue WEEKS = named("export-weeks");

    public static final ExportQueue ENDED_JOBS = named("export-jobs");

    /** These days change in every cycle, so they are not worth exporting each time. */
    public static final ExportQueue RUNNING_JOBS = named("export-running-jobs");

    public Write add(LocalDate day) {
        return collection.put(day.toString(), day);
    }

    /** Exports days for as long as there is time. Those that were done stay done, even if a later one fails. */
    public void workOff(StoreSession session, BooleanSupplier timeIsLeft, Consumer<LocalDate> export) {
        List<Write> done = new ArrayList<>();
        try {
            for (LocalDate day : session.all(collection).values()) {
                if (!timeIsLeft.getAsBoolean()) {
                    break;
                }
                export.accept(day);
                done.add(collection.delete(day.toString()));
            }
        } finally {
            session.commitInPieces(done);
        }
    }

    private static ExportQueue named(String collection) {
        return new ExportQueue(new RecordType<>(collection, LocalDate.class));
    }
}
