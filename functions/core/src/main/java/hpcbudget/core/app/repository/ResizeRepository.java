package hpcbudget.core.app.repository;

import hpcbudget.core.policy.resize.ResizeState;
import hpcbudget.core.store.AuditEvent;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps what resizing remembers. */
public record ResizeRepository(StoreSession session) {
    private static final RecordType<ResizeState> STATE = new RecordType<>("resize", ResizeState.class).perCluster();

    public Optional<ResizeState> read() {
        return STATE.read(session);
    }

    public void save(ResizeState state) {
        session.commit(List.of(STATE.put(state)));
    }

    public void forget() {
        session.commit(List.of(STATE.delete()));
    }

    public void reset(String by, Instant now) {
        session.commit(List.of(
                STATE.put(read().orElse(ResizeState.fresh(now)).reset(now)),
                new AuditEvent(now, by, "reset resizing").write()));
    }

    void rewindTo(Instant now) {
        read().filter(state -> Stream.of(state.since(), state.seenThrough(), state.lastBusy())
                        .anyMatch(now::isBefore))
                .ifPresent(state -> save(state.reset(now)));
    }
}
