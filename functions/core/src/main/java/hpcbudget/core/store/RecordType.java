package hpcbudget.core.store;

import java.util.Optional;

/**
 * One kind of stored record. Its name, and the component names of its type, are part of the stored format.
 *
 * @param inBlob whether its records belong in object storage however small they are
 * @param ofEachCluster whether each cluster has its own, told apart by a {@link ClusterKey}
 */
public record RecordType<T>(String name, Class<T> type, boolean inBlob, boolean ofEachCluster) {
    private static final String ONLY_KEY = "current";

    public RecordType(String name, Class<T> type) {
        this(name, type, false);
    }

    public RecordType(String name, Class<T> type, boolean inBlob) {
        this(name, type, inBlob, false);
    }

    public RecordType<T> perCluster() {
        return new RecordType<>(name, type, inBlob, true);
    }

    /** The record of a collection that holds only one. */
    public Optional<T> read(StoreReader records) {
        return records.get(this, ONLY_KEY);
    }

    public Write put(T value) {
        return put(ONLY_KEY, value);
    }

    public Write put(String key, T value) {
        return new Write(this, key, value);
    }

    public Write delete() {
        return delete(ONLY_KEY);
    }

    public Write delete(String key) {
        return new Write(this, key, null);
    }
}
