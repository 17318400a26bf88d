package hpcbudget.core.app.repository;

import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Keeps how far the last cycle came, and what the last whole one found. */
public record CycleRepository(StoreSession session) {
    private static final RecordType<CycleMarker> MARKER = new RecordType<>("turn", CycleMarker.class);
    private static final RecordType<CycleStatus> STATUS = new RecordType<>("status", CycleStatus.class);

    public Optional<CycleMarker> marker() {
        return MARKER.read(session);
    }

    public Optional<CycleStatus> status() {
        return STATUS.read(session);
    }

    public CycleStatus lastCycle() {
        return status().orElseThrow(
                        () -> new UnavailableException("No cycle has run yet. Start one with hpcbudget run."));
    }

    public void begin(Instant at) {
        session.commit(List.of(MARKER.put(new CycleMarker(at, false))));
    }

    public void end(Instant at, CycleStatus status) {
        session.commit(List.of(STATUS.put(status), MARKER.put(new CycleMarker(at, true))));
    }

    public void save(CycleStatus status) {
        session.commit(List.of(STATUS.put(status)));
    }

    /** For a store whose last cycle ran with a wrong clock. */
    void rewindTo(Instant now) {
        session.commit(List.of(MARKER.put(new CycleMarker(now, true))));
    }
}
