package hpcbudget.core.metering.instance;

import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.Store;
import hpcbudget.core.store.StoreSession;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/** Keeps EC2's events until a cycle has put them in the record of machines, and how far the head node has been read. */
public record InstanceRepository(StoreSession session) {
    private static final RecordType<Instance> EVENTS = new RecordType<>("instance-events", Instance.class);
    private static final RecordType<Instant> READ_AT = new RecordType<>("instances-read", Instant.class);

    /** Adds an event without the lease. A repeat is dropped, unless it is the first to come with a description. */
    public static void add(Store store, Instance event) {
        store.insert(EVENTS.put(
                event.id() + "/" + event.start().second() + "/" + event.end().second()
                        + (event.described() ? "" : "/bare"),
                event));
    }

    /** For a site that gets events, and does not meter. */
    public void discardEvents() {
        remove(events().keySet());
    }

    SortedMap<String, Instance> events() {
        return session.all(EVENTS);
    }

    void remove(Collection<String> keys) {
        session.commitInPieces(keys.stream().map(EVENTS::delete).toList());
    }

    Optional<Instant> readAt(String cluster) {
        return session.get(READ_AT, cluster);
    }

    void saveReadAt(String cluster, Instant time) {
        session.commit(List.of(READ_AT.put(cluster, time)));
    }
}
