package hpcbudget.formats.store;

import hpcbudget.core.common.UnavailableException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;

/** The little that a database must do to be a store. Reads are consistent, and failures are {@link UnavailableException}. */
public interface ItemTable {
    /** No lease is given for this long. One that seems to be was taken under a wrong clock, and would otherwise block until then. */
    Duration BEYOND_ANY_LEASE = Duration.ofHours(3);

    Optional<Item> get(String collection, String key);

    /** The items of a collection between two keys, both included. */
    List<Item> range(String collection, String firstKey, String lastKey);

    /** The collections that have anything in them. */
    SortedSet<String> collections();

    /** Writes an item without the lease, unless its key is taken, and says whether it did. */
    boolean insert(Item item);

    /** Takes the lease if nobody holds it, if it ran out before {@code now}, or if it lasts {@link #BEYOND_ANY_LEASE}. */
    boolean acquire(String holder, Instant now, Instant until);

    /** Makes all the writes if the lease is still the holder's; otherwise none, and returns false. */
    boolean commit(String holder, List<Item> items);

    /** Gives the lease up, if it is still the holder's. */
    void release(String holder);
}
