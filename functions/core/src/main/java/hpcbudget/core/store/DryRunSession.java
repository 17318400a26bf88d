package hpcbudget.core.store;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** A session whose writes stay in memory, over records that it never changes. A dry run is a cycle in a draft. */
public final class DryRunSession implements StoreSession {
    private final StoreReader base;
    private final Map<RecordType<?>, NavigableMap<String, Write>> written = new HashMap<>();

    public DryRunSession(StoreReader base) {
        this.base = base;
    }

    @Override
    public <T> Optional<T> get(RecordType<T> shelf, String key) {
        Write write = writesTo(shelf).get(key);
        return write == null
                ? base.get(shelf, key)
                : Optional.ofNullable(write.value()).map(shelf.type()::cast);
    }

    @Override
    public <T> SortedMap<String, T> range(RecordType<T> shelf, String firstKey, String lastKey) {
        SortedMap<String, T> records = new TreeMap<>(base.range(shelf, firstKey, lastKey));
        for (Write write : writesTo(shelf).subMap(firstKey, true, lastKey, true).values()) {
            if (write.value() == null) {
                records.remove(write.key());
            } else {
                records.put(write.key(), shelf.type().cast(write.value()));
            }
        }
        return records;
    }

    @Override
    public void commit(List<Write> writes) {
        StoreSession.requireFit(writes);
        writes.forEach(write -> writesTo(write.shelf()).put(write.key(), write));
    }

    @Override
    public void close() {}

    private NavigableMap<String, Write> writesTo(RecordType<?> shelf) {
        return written.computeIfAbsent(shelf, unused -> new TreeMap<>());
    }
}
