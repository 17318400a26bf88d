package hpcbudget.core.store;

import java.time.Instant;

/**
 * Something that a person did once, which is kept only so that it can be seen who did it.
 *
 * @param reason empty if they gave none
 */
public record AuditEvent(Instant at, String by, String what, String reason) {
    public static final RecordType<AuditEvent> RECORDS = new RecordType<>("deeds", AuditEvent.class);

    /** What someone did when a stack's configuration changed. */
    public static final String PUSH = "push the configuration";

    public AuditEvent(Instant at, String by, String what) {
        this(at, by, what, "");
    }

    public Write write() {
        return RECORDS.put(at + " " + what, this);
    }
}
