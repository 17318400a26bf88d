package hpcbudget.core.store;

import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** A store with nothing in it. */
public final class EmptyStore implements StoreReader {
    public static StoreSession session() {
        return new DryRunSession(new EmptyStore());
    }

    @Override
    public <T> Optional<T> get(RecordType<T> collection, String key) {
        return Optional.empty();
    }

    @Override
    public <T> SortedMap<String, T> range(RecordType<T> collection, String firstKey, String lastKey) {
        return new TreeMap<>();
    }
}
