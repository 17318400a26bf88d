package hpcbudget.core.store;

import hpcbudget.core.common.DateRange;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads what has been committed. */
public interface StoreReader {
    <T> Optional<T> get(RecordType<T> collection, String key);

    /** The records whose keys lie between the two, both included. */
    <T> SortedMap<String, T> range(RecordType<T> collection, String firstKey, String lastKey);

    /** Every record of a collection whose keys are ASCII. */
    default <T> SortedMap<String, T> all(RecordType<T> collection) {
        return range(collection, " ", "\u007f");
    }

    /** The records of a collection whose keys begin with a date. */
    default <T> SortedMap<String, T> days(RecordType<T> collection, DateRange days) {
        return days.length() == 0
                ? new TreeMap<>()
                : range(collection, days.first().toString(), days.last() + "\u007f");
    }
}
