package hpcbudget.core.store;

import java.time.Instant;

/** Something that a person did once, which is kept only so that it can be seen who did it. */
public record AuditEvent(Instant at, String by, String what) {
    public static final RecordType<AuditEvent> RECORDS = new RecordType<>("deeds", AuditEvent.class);

    public Write write() {
        return RECORDS.put(at + " " + what, this);
    }
}
