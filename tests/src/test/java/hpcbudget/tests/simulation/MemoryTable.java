package hpcbudget.tests.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.formats.store.Item;
import hpcbudget.formats.store.ItemTable;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Random;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** A store's table, with its lease, in memory. */
public final class MemoryTable implements ItemTable {
    private final Map<String, NavigableMap<String, Item>> collections = new HashMap<>();
    private String holder = "";
    private Instant expires = Instant.MIN;

    @Override
    public Optional<Item> get(String collection, String key) {
        return Optional.ofNullable(collection(collection).get(key));
    }

    @Override
    public List<Item> range(String collection, String firstKey, String lastKey) {
        return List.copyOf(
                collection(collection).subMap(firstKey, true, lastKey, true).values());
    }

    @Override
    public SortedSet<String> collections() {
        return collections.keySet().stream()
                .filter(name -> !collection(name).isEmpty())
                .collect(toCollection(TreeSet::new));
    }

    @Override
    public boolean insert(Item item) {
        return collection(item.collection()).putIfAbsent(item.key(), item) == null;
    }

    @Override
    public boolean acquire(String taker, Instant now, Instant until) {
        if (expires.isBefore(now) || expires.isAfter(now.plus(BEYOND_ANY_LEASE))) {
            holder = taker;
            expires = until;
        }
        return isHeldBy(taker);
    }

    @Override
    public boolean commit(String writer, List<Item> items) {
        assertThat(items)
                .as("a transaction may touch an item only once")
                .extracting(item -> item.collection() + "/" + item.key())
                .doesNotHaveDuplicates();
        if (isHeldBy(writer)) {
            items.forEach(item ->
                    collection(item.collection()).compute(item.key(), (key, old) -> item.isDeletion() ? null : item));
        }
        return isHeldBy(writer);
    }

    @Override
    public void release(String leaver) {
        if (isHeldBy(leaver)) {
            holder = "";
            expires = Instant.MIN;
        }
    }

    /** Cuts one of a collection's records short, and gives what puts it back. */
    Runnable damage(String name, Random random) {
        List<Item> items = List.copyOf(collection(name).values());
        Item item = items.get(random.nextInt(items.size()));
        collection(name)
                .put(
                        item.key(),
                        new Item(
                                name,
                                item.key(),
                                List.of("{\"by\":\"adm", "{}", "null", "\0\0")
                                        .get(random.nextInt(4))
                                        .getBytes(UTF_8)));
        return () -> collection(name).put(item.key(), item);
    }

    /** Loses every record, and gives what restores them. */
    Runnable empty() {
        Map<String, NavigableMap<String, Item>> backup = Map.copyOf(collections);
        collections.clear();
        return () -> {
            collections.clear();
            collections.putAll(backup);
        };
    }

    /** Whether a run has taken the lease and not given it up. */
    boolean isLeased() {
        return !holder.isEmpty();
    }

    boolean isHeldBy(String someone) {
        return holder.equals(someone);
    }

    private NavigableMap<String, Item> collection(String name) {
        return collections.computeIfAbsent(name, unused -> new TreeMap<>());
    }
}
