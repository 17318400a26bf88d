package hpcbudget.core.ledger;

import hpcbudget.core.common.Renames;
import hpcbudget.core.metering.RenameRepository;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Keeps the ledger's entries, each under its id. */
public record EntryRepository(StoreSession session) {
    private static final RecordType<LedgerEntry> ENTRIES = new RecordType<>("entries", LedgerEntry.class);

    public Collection<LedgerEntry> all() {
        return session.all(ENTRIES).values();
    }

    /** Under groups' present names. */
    public Entries read() {
        Renames renames = new RenameRepository(session).read();
        return new Entries(all().stream().map(entry -> entry.after(renames)).toList());
    }

    Optional<LedgerEntry> find(String id) {
        return session.get(ENTRIES, id);
    }

    void add(LedgerEntry entry) {
        session.commit(List.of(ENTRIES.put(entry.id(), entry)));
    }

    /** The one change that an entry can undergo: if a wrong clock dated it after now, it would otherwise not count until then. */
    public void rewindTo(Instant now) {
        session.commitInPieces(all().stream()
                .filter(entry -> entry.at().isAfter(now))
                .map(entry -> ENTRIES.put(entry.id(), entry.datedAt(now)))
                .toList());
    }
}
