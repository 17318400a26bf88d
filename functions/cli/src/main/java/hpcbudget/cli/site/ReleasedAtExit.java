package hpcbudget.cli.site;

import hpcbudget.core.common.UnavailableException;
import hpcbudget.formats.store.Item;
import hpcbudget.formats.store.ItemTable;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;

/**
 * A table whose lease is given up when the process is told to end, as by Ctrl-C or SIGTERM. Every commit checks the lease, so
 * the command that was interrupted can write nothing after that.
 */
final class ReleasedAtExit implements ItemTable {
    private final ItemTable table;
    private final Map<String, Thread> hooks = new HashMap<>();

    ReleasedAtExit(ItemTable table) {
        this.table = table;
    }

    /** The hook comes first, and waits for this method, so that there is no moment at which a signal would leave the lease held. */
    @Override
    public synchronized boolean acquire(String holder, Instant now, Instant until) {
        Thread hook = new Thread(() -> giveUp(holder));
        try {
            Runtime.getRuntime().addShutdownHook(hook);
        } catch (IllegalStateException ending) {
            throw new UnavailableException("The run was interrupted.", ending);
        }
        hooks.put(holder, hook);
        boolean acquired = table.acquire(holder, now, until);
        if (!acquired) {
            removeHook(holder);
        }
        return acquired;
    }

    @Override
    public synchronized void release(String holder) {
        table.release(holder);
        removeHook(holder);
    }

    @Override
    public Optional<Item> get(String collection, String key) {
        return table.get(collection, key);
    }

    @Override
    public List<Item> range(String collection, String firstKey, String lastKey) {
        return table.range(collection, firstKey, lastKey);
    }

    @Override
    public SortedSet<String> collections() {
        return table.collections();
    }

    @Override
    public boolean insert(Item item) {
        return table.insert(item);
    }

    @Override
    public boolean commit(String holder, List<Item> items) {
        return table.commit(holder, items);
    }

    private synchronized void giveUp(String holder) {
        table.release(holder);
    }

    private void removeHook(String holder) {
        try {
            Optional.ofNullable(hooks.remove(holder)).ifPresent(Runtime.getRuntime()::removeShutdownHook);
        } catch (IllegalStateException ending) {
            // The hook is running already, and will find nothing to give up.
        }
    }
}
