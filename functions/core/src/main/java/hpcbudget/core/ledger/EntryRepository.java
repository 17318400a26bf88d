package hpcbudget.core.ledger;

import static java.util.stream.Collectors.toMap;

import hpcbudget.core.common.Renames;
import hpcbudget.core.metering.RenameRepository;
import hpcbudget.core.store.DamagedRecordException;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps the ledger's entries, each under its id. For cycles it also keeps the totals of the earlier ones, and a copy of each of the others. */
public record EntryRepository(StoreSession session) {
    private static final RecordType<LedgerEntry> ENTRIES = new RecordType<>("entries", LedgerEntry.class);
    private static final RecordType<LedgerEntry> RECENT = new RecordType<>("recent-entries", LedgerEntry.class);
    private static final RecordType<EntryTotals> TOTALS = new RecordType<>("entry-totals", EntryTotals.class);

    /** By then a day has usually settled, and funds have a checkpoint after it. */
    private static final int DAYS_LISTED = 14;

    public Collection<LedgerEntry> all() {
        return session.all(ENTRIES).values();
    }

    /** Under groups' present names. */
    public Entries read() {
        return new Entries(renamed(all(), new RenameRepository(session).read()));
    }

    /** It answers as {@link #read} does, but reads every entry only once a month, and after a group is renamed. */
    public Entries readForCycle(LocalDate today) {
        Renames renames = new RenameRepository(session).read();
        LocalDate before = today.minusDays(DAYS_LISTED).withDayOfMonth(1);
        // In this order, a dry run never pairs new totals with the copies from before them.
        Optional<EntryTotals> stored = TOTALS.read(session);
        Map<String, LedgerEntry> recent = session.all(RECENT);
        return stored.filter(totals -> totals.before().equals(before)
                        && totals.renames() == renames.all().size())
                .map(totals -> new Entries(
                        totals, renamed(recent.values(), renames), () -> renamed(allOrForgetTotals(), renames)))
                .orElseGet(() -> addUp(before, recent, renames));
    }

    public Optional<LedgerEntry> find(String id) {
        return session.get(ENTRIES, id);
    }

    void add(LedgerEntry entry) {
        session.commit(List.of(ENTRIES.put(entry.id(), entry), RECENT.put(entry.id(), entry)));
    }

    /** The one change that an entry can undergo: if a wrong clock dated it after now, it would otherwise not count until then. */
    public void rewindTo(Instant now) {
        session.commitInPieces(Stream.concat(
                        Stream.of(TOTALS.delete()),
                        all().stream()
                                .filter(entry -> entry.at().isAfter(now))
                                .map(entry -> ENTRIES.put(entry.id(), entry.datedAt(now))))
                .toList());
    }

    /** The totals go first and come back last, since the copies mean nothing without them. */
    private Entries addUp(LocalDate before, Map<String, LedgerEntry> copies, Renames renames) {
        Collection<LedgerEntry> all = all();
        Map<String, LedgerEntry> recent = all.stream()
                .filter(entry -> !entry.days().last().isBefore(before))
                .collect(toMap(LedgerEntry::id, entry -> entry));
        List<LedgerEntry> earlier =
                all.stream().filter(entry -> !recent.containsKey(entry.id())).toList();
        List<Write> writes = new ArrayList<>(List.of(TOTALS.delete()));
        copies.keySet().stream()
                .filter(id -> !recent.containsKey(id))
                .map(RECENT::delete)
                .forEach(writes::add);
        recent.values().stream()
                .filter(entry -> !entry.equals(copies.get(entry.id())))
                .map(entry -> RECENT.put(entry.id(), entry))
                .forEach(writes::add);
        if (writes.size() > 1) {
            session.commitInPieces(writes);
        }
        session.commit(List.of(TOTALS.put(EntryTotals.of(new Entries(renamed(earlier, renames)), before, renames))));
        return new Entries(renamed(all, renames));
    }

    /** Without totals, the next cycle meets the damage at its start, where it can go on with the groups that have no balance. */
    private Collection<LedgerEntry> allOrForgetTotals() {
        try {
            return all();
        } catch (DamagedRecordException damage) {
            session.commit(List.of(TOTALS.delete()));
            throw damage;
        }
    }

    private static List<LedgerEntry> renamed(Collection<LedgerEntry> entries, Renames renames) {
        return entries.stream().map(entry -> entry.after(renames)).toList();
    }
}
