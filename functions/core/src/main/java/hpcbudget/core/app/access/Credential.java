package hpcbudget.core.app.access;

import hpcbudget.core.common.EmailAddress;
import java.time.Instant;

/**
 * A browser's session or an API token. Only a hash of its secret is kept, so a copy of the store signs nobody in.
 *
 * @param label what its holder calls it
 */
public record Credential(String hash, Kind kind, EmailAddress person, String label, Instant issued, Instant expires) {
    public enum Kind {
        SESSION,
        TOKEN
    }

    /** Enough of the hash to name it among one person's. */
    public String id() {
        return hash.substring(0, 12);
    }
}
