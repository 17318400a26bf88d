package hpcbudget.core.store;

import hpcbudget.core.common.DateRange;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads what has been committed. */
public interface StoreReader {
    <T> Optional<T> get(RecordType<T> shelf, String key);

    /** The records whose keys lie between the two, both included. */
    <T> SortedMap<String, T> range(RecordType<T> shelf, String firstKey, String lastKey);

    /** Every record of a shelf whose keys are ASCII. */
    default <T> SortedMap<String, T> all(RecordType<T> shelf) {
        return range(shelf, " ", "\u007f");
    }

    /** The records of a shelf whose keys begin with a date. */
    default <T> SortedMap<String, T> days(RecordType<T> shelf, DateRange days) {
        return days.length() == 0 ? new TreeMap<>() : range(shelf, days.first().toString(), days.last() + "\u007f");
    }
}
