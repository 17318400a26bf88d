package hpcbudget.tests.simulation;

import hpcbudget.core.common.UnavailableException;
import hpcbudget.formats.store.Blobs;
import hpcbudget.formats.store.ItemTable;
import hpcbudget.formats.store.JsonStore;
import java.lang.reflect.Proxy;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.platform.commons.support.ReflectionSupport;

/** A table and its blobs in memory, reached through a hook that is called before and after each write, and may throw. */
public final class FailingStore {
    /** After it nothing is written, as when a process is killed. */
    public static final class Crash extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    public final MemoryTable table = new MemoryTable();
    public final Map<String, byte[]> blobs = new ConcurrentHashMap<>();

    public JsonStore open(InstantSource clock) {
        return open(clock, () -> {});
    }

    /** It dies at one of the moments before and after a write, which are counted from 0. */
    public JsonStore crashingAt(int moment, InstantSource clock) {
        AtomicInteger left = new AtomicInteger(moment);
        return open(clock, () -> {
            if (left.getAndDecrement() <= 0) {
                throw new Crash();
            }
        });
    }

    public JsonStore open(InstantSource clock, Runnable aroundWrites) {
        return new JsonStore(
                hooked(ItemTable.class, table, aroundWrites), hooked(Blobs.class, files(), aroundWrites), clock);
    }

    public Blobs files() {
        return new Blobs() {
            @Override
            public void put(String key, byte[] content) {
                blobs.put(key, content);
            }

            @Override
            public byte[] get(String key) {
                return Optional.ofNullable(blobs.get(key))
                        .orElseThrow(() -> new UnavailableException("No such key: " + key));
            }

            @Override
            public void delete(String key) {
                blobs.remove(key);
            }
        };
    }

    private static <T> T hooked(Class<T> type, T target, Runnable aroundWrites) {
        Set<String> writes = Set.of("acquire", "commit", "release", "insert", "put", "delete");
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    Runnable hook = writes.contains(method.getName()) ? aroundWrites : () -> {};
                    hook.run();
                    Object result = ReflectionSupport.invokeMethod(
                            method, target, arguments == null ? new Object[0] : arguments);
                    hook.run();
                    return result;
                }));
    }
}
