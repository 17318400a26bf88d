package hpcbudget.formats.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcbudget.core.common.LeaseHeldException;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.store.DamagedRecordException;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.Store;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import hpcbudget.formats.json.Json;
import hpcbudget.formats.stored.ArchiveLine;
import hpcbudget.formats.stored.StoreFormat;
import hpcbudget.formats.stored.StoredForms;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The store: records as JSON in a table, with the large ones in blobs that are written before anything points at them. */
public final class JsonStore implements Store {

    /** While this is there, the store holds only part of a restore, and nothing else may write to it. */
    static final RecordType<Boolean> RESTORING = new RecordType<>("restoring", Boolean.class);

    private static final RecordType<StoreFormat> FORMATS = new RecordType<>("format", StoreFormat.class);
    private static final byte POINTER = '@';

    /** Small records stay readable in the database's console. */
    private static final int MAX_PLAIN_BYTES = 4_000;

    /** DynamoDB allows 400 KB in an item. One of this size fits even if it is counted in Base64. */
    private static final int MAX_ITEM_BYTES = 290_000;

    /** Above this, a record costs several times less to write to S3 than in a transaction. A full commit of such items fits one. */
    private static final int MAX_COMMITTED_BYTES = 32_000;

    enum Purpose {
        CYCLE,
        COMMAND,
        RESTORE
    }

    private record Address(String collection, String key) {}

    private final ItemTable table;
    private final Blobs blobs;
    private final InstantSource clock;
    private final Map<Address, String> blobsSeen = new ConcurrentHashMap<>();

    /** Refuses a store that a later version has written. */
    public JsonStore(ItemTable table, Blobs blobs, InstantSource clock) {
        this.table = table;
        this.blobs = blobs;
        this.clock = clock;
        format();
    }

    @Override
    public <T> Optional<T> get(RecordType<T> collection, String key) {
        return read(() -> table.get(collection.name(), key).stream().toList(), collection.type()).values().stream()
                .findFirst();
    }

    @Override
    public <T> SortedMap<String, T> range(RecordType<T> collection, String firstKey, String lastKey) {
        return read(() -> table.range(collection.name(), firstKey, lastKey), collection.type());
    }

    /**
     * For a cycle, which upgrades a store of format 1. Format 2 only adds records and optional fields, so the upgrade is one write. It comes before
     * any other, so an earlier version says to upgrade before it can meet a record that it does not know.
     */
    @Override
    public StoreSession lease(Duration duration) {
        return lease(duration, Purpose.CYCLE);
    }

    /** Leaves the format as it is, so that a newer command line does not stop the cycles of a stack that has yet to be updated. */
    public StoreSession leaseForCommand(Duration duration) {
        return lease(duration, Purpose.COMMAND);
    }

    @Override
    public boolean insert(Write write) {
        return table.insert(encode(write, MAX_ITEM_BYTES));
    }

    SortedSet<String> collections() {
        return table.collections();
    }

    /** Each is fetched only when it is reached. */
    Stream<ArchiveLine> copies(String collection) {
        return table.range(collection, " ", "\u007f").stream().map(item -> {
            try (InputStream json = Gzip.open(blobOf(item).map(blobs::get).orElse(item.body()))) {
                return new ArchiveLine(
                        collection, item.key(), blobOf(item).isPresent(), new String(json.readAllBytes(), UTF_8));
            } catch (IOException e) {
                throw new UnavailableException(
                        "The stored record " + collection + "/" + item.key() + " is damaged.", e);
            }
        });
    }

    StoreSession lease(Duration duration, Purpose purpose) {
        String holder = UUID.randomUUID().toString();
        Instant now = clock.instant();
        if (!table.acquire(holder, now, now.plus(duration))) {
            throw new LeaseHeldException(
                    "Another run is at work. Try again when it has ended; if it has died, its lease runs out within 16 minutes.");
        }
        StoreSession session = new Leased(holder);
        try {
            if (purpose != Purpose.RESTORE
                    && table.get(RESTORING.name(), "current").isPresent()) {
                throw new UnavailableException(
                        "A restore into this store did not finish. Run hpcbudget restore again.");
            }
            // A later version may have upgraded the store while this one waited for the lease.
            if (format().filter(stored -> purpose == Purpose.COMMAND || stored.equals(StoreFormat.CURRENT))
                    .isEmpty()) {
                session.commit(List.of(FORMATS.put(StoreFormat.CURRENT)));
            }
            return session;
        } catch (UnavailableException refusal) {
            session.close();
            throw refusal;
        }
    }

    Optional<StoreFormat> format() {
        Optional<StoreFormat> format = FORMATS.read(this);
        if (format.filter(StoreFormat::isLater).isPresent()) {
            throw new UnavailableException(
                    "The store has format " + format.get().version() + ", and this hpcbudget knows only up to "
                            + StoreFormat.CURRENT.version() + ". Upgrade hpcbudget.");
        }
        return format;
    }

    /** A reader with no lease can find that a cycle has just replaced a blob. It then starts again, so that what it gets is of one moment. */
    private <T> SortedMap<String, T> read(Supplier<List<Item>> query, Class<T> type) {
        List<Item> items = query.get();
        while (true) {
            try {
                SortedMap<String, T> records = new TreeMap<>();
                items.forEach(item -> records.put(item.key(), decode(item, type)));
                return records;
            } catch (UnavailableException failure) {
                List<Item> again = query.get();
                if (blobsOf(again).equals(blobsOf(items))) {
                    throw failure;
                }
                items = again;
            }
        }
    }

    private static List<String> blobsOf(List<Item> items) {
        return items.stream().flatMap(item -> blobOf(item).stream()).toList();
    }

    private <T> T decode(Item item, Class<T> type) {
        Optional<String> blob = blobOf(item);
        blob.ifPresent(key -> blobsSeen.put(new Address(item.collection(), item.key()), key));
        try (InputStream json = Gzip.open(blob.map(blobs::get).orElse(item.body()))) {
            return StoredForms.open(json, type);
        } catch (IOException e) {
            throw new DamagedRecordException(item.collection(), item.key(), e);
        }
    }

    private Item encode(Write write, int mostInTable) {
        String collection = write.collection().name();
        if (write.value() == null) {
            return new Item(collection, write.key(), new byte[0]);
        }
        Object stored = StoredForms.store(write.value());
        byte[] body = write.collection().inBlob()
                ? Gzip.pack(out -> Json.write(stored, out))
                : packedIfLarge(Json.bytes(stored));
        if (!write.collection().inBlob() && body.length <= mostInTable) {
            return new Item(collection, write.key(), body);
        }
        String blob = "store/" + collection + "/" + UUID.randomUUID();
        blobs.put(blob, body);
        return new Item(collection, write.key(), ((char) POINTER + blob).getBytes(UTF_8));
    }

    private static byte[] packedIfLarge(byte[] json) {
        return json.length > MAX_PLAIN_BYTES ? Gzip.pack(json) : json;
    }

    private static Optional<String> blobOf(Item item) {
        return item.isDeletion() || item.body()[0] != POINTER
                ? Optional.empty()
                : Optional.of(new String(item.body(), UTF_8).substring(1));
    }

    /** A large record can be replaced without having been read, and its blob must go all the same. To look behind every small write would cost more than the few blobs that stay. */
    private void findBlobBehind(Item item) {
        Address address = new Address(item.collection(), item.key());
        if (!blobsSeen.containsKey(address)) {
            table.get(item.collection(), item.key())
                    .flatMap(JsonStore::blobOf)
                    .ifPresent(key -> blobsSeen.put(address, key));
        }
    }

    /** A blob that this store has seen goes once nothing points at it. */
    private void dropReplacedBlob(Item item) {
        Address address = new Address(item.collection(), item.key());
        String replaced = blobsSeen.remove(address);
        blobOf(item).ifPresent(key -> blobsSeen.put(address, key));
        if (replaced != null) {
            blobs.delete(replaced);
        }
    }

    private final class Leased implements StoreSession {
        private final String holder;

        Leased(String holder) {
            this.holder = holder;
        }

        @Override
        public <T> Optional<T> get(RecordType<T> collection, String key) {
            return JsonStore.this.get(collection, key);
        }

        @Override
        public <T> SortedMap<String, T> range(RecordType<T> collection, String firstKey, String lastKey) {
            return JsonStore.this.range(collection, firstKey, lastKey);
        }

        @Override
        public void commit(List<Write> writes) {
            StoreSession.requireFit(writes);
            List<Item> items = new ArrayList<>();
            for (Write write : writes) {
                Item item = encode(write, MAX_COMMITTED_BYTES);
                if (write.collection().inBlob() || blobOf(item).isPresent()) {
                    findBlobBehind(item);
                }
                items.add(item);
            }
            if (!table.commit(holder, items)) {
                throw new LeaseHeldException(
                        "This run outlasted its lease, and another has taken over. It stopped without writing more.");
            }
            items.forEach(JsonStore.this::dropReplacedBlob);
        }

        @Override
        public void close() {
            table.release(holder);
        }
    }
}
