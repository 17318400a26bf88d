package hpcbudget.core.store;

import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** A store with nothing in it. */
public final class Nothing implements Records {
    public static Session session() {
        return new Draft(new Nothing());
    }

    @Override
    public <T> Optional<T> get(Shelf<T> shelf, String key) {
        return Optional.empty();
    }

    @Override
    public <T> SortedMap<String, T> range(Shelf<T> shelf, String firstKey, String lastKey) {
        return new TreeMap<>();
    }
}
