package hpcbudget.core.store;

import hpcbudget.core.common.ClusterKey;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** A session as one cluster sees it: the site's records, and of those that each cluster has, only its own. Several clusters may work at once, each in its own. Closing it leaves the session open. */
public record ClusterSession(StoreSession site, ClusterKey cluster) implements StoreSession {
    /** The cluster whose records a session writes. */
    public static ClusterKey clusterOf(StoreSession session) {
        return session instanceof ClusterSession own ? own.cluster : ClusterKey.FIRST;
    }

    @Override
    public <T> Optional<T> get(RecordType<T> collection, String key) {
        synchronized (site) {
            return site.get(collection, stored(collection, key));
        }
    }

    @Override
    public <T> SortedMap<String, T> range(RecordType<T> collection, String firstKey, String lastKey) {
        SortedMap<String, T> found;
        synchronized (site) {
            found = site.range(collection, firstKey, stored(collection, lastKey));
        }
        if (!collection.ofEachCluster()) {
            return found;
        }
        SortedMap<String, T> own = new TreeMap<>();
        found.forEach((key, value) -> {
            if (ClusterKey.of(key).equals(cluster) && ClusterKey.stripped(key).compareTo(lastKey) <= 0) {
                own.put(ClusterKey.stripped(key), value);
            }
        });
        return own;
    }

    @Override
    public void commit(List<Write> writes) {
        synchronized (site) {
            site.commit(writes.stream()
                    .map(write -> new Write(write.collection(), stored(write.collection(), write.key()), write.value()))
                    .toList());
        }
    }

    @Override
    public void exclusively(Runnable work) {
        site.exclusively(work);
    }

    @Override
    public void close() {}

    private String stored(RecordType<?> collection, String key) {
        return collection.ofEachCluster() ? key + cluster.suffix() : key;
    }
}
