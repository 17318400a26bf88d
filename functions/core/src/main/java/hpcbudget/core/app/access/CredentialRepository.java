package hpcbudget.core.app.access;

import static java.util.Comparator.comparing;

import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.Store;
import hpcbudget.core.store.StoreSession;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Keeps sessions and tokens. Signing in and out cannot wait for the lease, so both only add a record, and a cycle
 * removes those that have expired.
 */
public record CredentialRepository(Store store) {
    private static final RecordType<Credential> ISSUED = new RecordType<>("credentials", Credential.class);
    private static final RecordType<Credential> REVOKED = new RecordType<>("revoked-credentials", Credential.class);

    public void add(Credential credential) {
        store.insert(ISSUED.put(credential.hash(), credential));
    }

    public void revoke(Credential credential) {
        store.insert(REVOKED.put(credential.hash(), credential));
    }

    public Optional<Credential> valid(String hash, Instant now) {
        return store.get(ISSUED, hash).filter(credential -> isValid(credential, now));
    }

    public List<Credential> valid(EmailAddress person, Instant now) {
        return store.all(ISSUED).values().stream()
                .filter(credential -> credential.person().equals(person) && isValid(credential, now))
                .sorted(comparing(Credential::issued))
                .toList();
    }

    public static void removeExpired(StoreSession session, Instant now) {
        remove(session, credential -> !now.isBefore(credential.expires()));
    }

    /** Those of a clock that was ahead, which would last that much longer. */
    public static void removeIssuedAfter(StoreSession session, Instant now) {
        remove(session, credential -> credential.issued().isAfter(now));
    }

    /** A credential goes before the record of its revocation does. */
    private static void remove(StoreSession session, Predicate<Credential> unwanted) {
        session.commitInPieces(Stream.of(ISSUED, REVOKED)
                .flatMap(collection -> session.all(collection).values().stream()
                        .filter(unwanted)
                        .map(credential -> collection.delete(credential.hash())))
                .toList());
    }

    private boolean isValid(Credential credential, Instant now) {
        return now.isBefore(credential.expires())
                && store.get(REVOKED, credential.hash()).isEmpty();
    }
}
