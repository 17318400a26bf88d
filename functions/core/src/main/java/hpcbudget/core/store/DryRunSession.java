package hpcbudget.core.store;

import static java.util.Comparator.comparing;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** A session whose writes stay in memory, over records that it never changes. A dry run is a cycle in one. */
public final class DryRunSession implements StoreSession {
    private final StoreReader base;
    private final Map<RecordType<?>, NavigableMap<String, Write>> written = new HashMap<>();

    public DryRunSession(StoreReader base) {
        this.base = base;
    }

    @Override
    public <T> Optional<T> get(RecordType<T> collection, String key) {
        Write write = writesTo(collection).get(key);
        return write == null
                ? base.get(collection, key)
                : Optional.ofNullable(write.value()).map(collection.type()::cast);
    }

    @Override
    public <T> SortedMap<String, T> range(RecordType<T> collection, String firstKey, String lastKey) {
        SortedMap<String, T> records = new TreeMap<>(base.range(collection, firstKey, lastKey));
        for (Write write :
                writesTo(collection).subMap(firstKey, true, lastKey, true).values()) {
            if (write.value() == null) {
                records.remove(write.key());
            } else {
                records.put(write.key(), collection.type().cast(write.value()));
            }
        }
        return records;
    }

    @Override
    public void commit(List<Write> writes) {
        StoreSession.requireFit(writes);
        writes.forEach(write -> writesTo(write.collection()).put(write.key(), write));
    }

    /** The last write to each record. */
    public List<Write> writes() {
        return written.values().stream()
                .flatMap(writes -> writes.values().stream())
                .sorted(comparing((Write write) -> write.collection().name()))
                .toList();
    }

    @Override
    public void close() {}

    private NavigableMap<String, Write> writesTo(RecordType<?> collection) {
        return written.computeIfAbsent(collection, unused -> new TreeMap<>());
    }
}
