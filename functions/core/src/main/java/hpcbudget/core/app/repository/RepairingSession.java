package hpcbudget.core.app.repository;

import hpcbudget.core.cluster.reconcile.ManagedValueRepository;
import hpcbudget.core.common.Problem;
import hpcbudget.core.ledger.EntryRepository;
import hpcbudget.core.store.DamagedRecordException;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** A session that replaces a damaged record where it meets one, if a cycle can work that record out again. */
public final class RepairingSession implements StoreSession {
    /** A cycle that finds none of these reads their source again, or starts afresh. At worst a letter is lost or repeated. */
    private static final Set<String> DISPENSABLE = Set.of(
            "status",
            "turn",
            "told",
            "outbox",
            "prices",
            "partitions",
            "digests",
            "member-usage",
            "entry-totals",
            "fund-checkpoints",
            "fund-seals",
            "seals",
            "job-cursor",
            "cost-cursor",
            "jobs-set-aside",
            "resize",
            "pages-prepared",
            "page-checksums");

    private final StoreSession session;
    private final Set<String> replaced = ConcurrentHashMap.newKeySet();
    private final List<Problem> repairs = new CopyOnWriteArrayList<>();

    public RepairingSession(StoreSession session) {
        this.session = session;
    }

    /** What has been replaced so far. */
    public List<Problem> repairs() {
        return List.copyOf(repairs);
    }

    @Override
    public <T> Optional<T> get(RecordType<T> collection, String key) {
        return read(collection, () -> session.get(collection, key));
    }

    @Override
    public <T> SortedMap<String, T> range(RecordType<T> collection, String firstKey, String lastKey) {
        return read(collection, () -> session.range(collection, firstKey, lastKey));
    }

    @Override
    public void commit(List<Write> writes) {
        session.commit(writes);
    }

    @Override
    public void close() {
        session.close();
    }

    private <R> R read(RecordType<?> collection, Supplier<R> query) {
        while (true) {
            try {
                return query.get();
            } catch (DamagedRecordException damage) {
                // A dry run's writes do not reach the store, so a range can meet the same record again.
                if (!replaced.add(damage.collection() + "/" + damage.key())) {
                    throw damage;
                }
                session.commit(List.of(replacement(collection, damage.key()).orElseThrow(() -> damage)));
                repairs.add(
                        Problem.warning(
                                "store/repaired/" + damage.collection(),
                                "A damaged record was replaced",
                                "The stored record " + damage.collection() + "/" + damage.key()
                                        + " could not be read, and is worked out again. No balance, entry or order is lost. Check the disk, and whatever else writes to the store."));
            }
        }
    }

    private Optional<Write> replacement(RecordType<?> collection, String key) {
        return switch (collection.name()) {
            case "holdings" -> Optional.of(new Write(collection, key, ManagedValueRepository.forgotten()));
            case "recent-entries" ->
                new EntryRepository(this).find(key).map(entry -> new Write(collection, key, entry));
            case "proposals" ->
                new CycleRepository(this)
                        .status()
                        .filter(status -> status.clusters().size() < 2)
                        .map(status -> new Write(collection, key, DecisionRepository.proposalsShownIn(status)));
            default -> Optional.of(collection.delete(key)).filter(deletion -> DISPENSABLE.contains(collection.name()));
        };
    }
}
