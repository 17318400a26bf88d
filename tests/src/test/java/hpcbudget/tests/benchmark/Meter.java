package hpcbudget.tests.benchmark;

import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.formats.store.Blobs;
import hpcbudget.formats.store.Item;
import hpcbudget.formats.store.ItemTable;
import hpcbudget.slurm.Transport;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;

/** Counts what AWS would charge for, as it passes through a store. */
final class Meter {
    /** What one cycle used, without the time of the simulated head node. Bytes are those of blobs that a bucket would keep as earlier versions. */
    record Reading(
            double seconds,
            double cpuSeconds,
            double collecting,
            long readUnits,
            long writeUnits,
            long gets,
            long puts,
            long storeBytes,
            long exportBytes,
            long letters,
            long changes) {}

    long readUnits;
    long writeUnits;
    long gets;
    long puts;
    long storeBytes;
    long exportBytes;
    private double headNodeSeconds;
    private double headNodeCpuSeconds;

    Reading take(double seconds, double cpuSeconds, double collecting, CycleStatus status) {
        Reading reading = new Reading(
                seconds - headNodeSeconds,
                cpuSeconds - headNodeCpuSeconds,
                collecting,
                readUnits,
                writeUnits,
                gets,
                puts,
                storeBytes,
                exportBytes,
                status.mailsSent(),
                status.changes().size());
        readUnits = writeUnits = gets = puts = storeBytes = exportBytes = 0;
        headNodeSeconds = headNodeCpuSeconds = 0;
        return reading;
    }

    /** A consistent read costs a unit for each 4 KB, and a write in a transaction two for each KB. */
    ItemTable around(ItemTable table) {
        return new ItemTable() {
            @Override
            public Optional<Item> get(String collection, String key) {
                return range(collection, key, key).stream().findFirst();
            }

            @Override
            public List<Item> range(String collection, String firstKey, String lastKey) {
                List<Item> items = table.range(collection, firstKey, lastKey);
                readUnits += 1 + items.stream().mapToLong(Meter::size).sum() / 4096;
                return items;
            }

            @Override
            public SortedSet<String> collections() {
                return table.collections();
            }

            @Override
            public boolean acquire(String holder, Instant now, Instant until) {
                writeUnits++;
                return table.acquire(holder, now, until);
            }

            @Override
            public boolean commit(String holder, List<Item> items) {
                writeUnits += 2
                        + items.stream()
                                .mapToLong(item -> 2 * (1 + size(item) / 1024))
                                .sum();
                return table.commit(holder, items);
            }

            @Override
            public boolean insert(Item item) {
                writeUnits += 1 + size(item) / 1024;
                return table.insert(item);
            }

            @Override
            public void release(String holder) {
                writeUnits++;
                table.release(holder);
            }
        };
    }

    Blobs around(Blobs blobs) {
        return new Blobs() {
            @Override
            public void put(String key, byte[] content) {
                puts++;
                if (key.matches("(store|history)/.*")) {
                    storeBytes += content.length;
                } else {
                    exportBytes += content.length;
                }
                blobs.put(key, content);
            }

            @Override
            public byte[] get(String key) {
                gets++;
                return blobs.get(key);
            }

            @Override
            public void delete(String key) {
                blobs.delete(key);
            }
        };
    }

    /** A request and its answer each go through the bucket. */
    Transport around(Transport transport) {
        return (verb, request) -> {
            long start = System.nanoTime();
            double cpu = Figures.cpuSeconds();
            byte[] answer = transport.run(verb, request);
            headNodeSeconds += (System.nanoTime() - start) / 1e9;
            headNodeCpuSeconds += Figures.cpuSeconds() - cpu;
            puts += 2;
            gets += 2;
            exportBytes += request.length + answer.length;
            return answer;
        };
    }

    private static long size(Item item) {
        return (long) item.collection().length() + item.key().length() + item.body().length + "shelfidbody".length();
    }
}
