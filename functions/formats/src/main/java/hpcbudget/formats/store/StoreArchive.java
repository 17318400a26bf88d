package hpcbudget.formats.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.util.RawValue;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import hpcbudget.formats.input.GunzipStream;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.json.Json;
import hpcbudget.formats.stored.ArchiveLine;
import hpcbudget.formats.stored.StoreFormat;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/** A whole store as one file: gzipped lines of JSON, the first of which gives the format. Gzip's checksum shows a file that is cut off or damaged. */
public final class StoreArchive {
    private static final Duration LEASE = Duration.ofMinutes(15);

    /** These belong to the place where a store is kept, not to its contents. */
    private static final Set<String> LOCAL = Set.of("format", "configuration");

    /** A cycle that refuses an emptied store still tells the administrator so. */
    private static final Set<String> MAIL = Set.of("told", "outbox");

    /** Anything else would be stored as a deletion, or as a pointer to some other file. */
    private static final Pattern START_OF_JSON = Pattern.compile("[\\[{\"\\w]");

    private StoreArchive() {}

    /** Takes the lease, so that no cycle changes the store meanwhile. */
    public static void export(JsonStore store, OutputStream file) throws IOException {
        try (StoreSession lease = store.leaseForCommand(LEASE);
                OutputStream out = new GZIPOutputStream(file, 1 << 16)) {
            writeLine(out, store.format().orElseThrow());
            for (String collection : store.collections()) {
                if (!LOCAL.contains(collection)) {
                    for (Iterator<ArchiveLine> copies = store.copies(collection).iterator(); copies.hasNext(); ) {
                        writeLine(out, copies.next());
                    }
                }
            }
            // This fails if the lease was taken over on the way, and the copy may therefore be torn.
            lease.commit(List.of());
        }
    }

    /** Into a store that holds nothing. The file is read to its end before anything is written. */
    public static long restore(JsonStore store, Path file) {
        read(file, copy -> {});
        try (StoreSession session = store.lease(LEASE, JsonStore.Purpose.RESTORE)) {
            if (JsonStore.RESTORING.read(session).isEmpty()
                    && !store.collections().stream().allMatch(name -> LOCAL.contains(name) || MAIL.contains(name))) {
                throw new BadInputException(
                        "the store already holds records, and a restore would mix with them; restore into a new store, before its first cycle");
            }
            session.commit(List.of(JsonStore.RESTORING.put(true)));
            List<Write> batch = new ArrayList<>();
            long count = read(file, copy -> {
                batch.add(new RecordType<>(copy.shelf(), RawValue.class, copy.bulky())
                        .put(copy.key(), new RawValue(copy.json())));
                if (copy.bulky() || batch.size() == StoreSession.MAX_WRITES - 1) {
                    session.commit(batch);
                    batch.clear();
                }
            });
            batch.add(JsonStore.RESTORING.delete());
            session.commit(batch);
            return count;
        }
    }

    private static void writeLine(OutputStream out, Object value) throws IOException {
        out.write(Json.bytes(value));
        out.write('\n');
    }

    private static long read(Path file, Consumer<ArchiveLine> each) {
        try (InputStream raw = Files.newInputStream(file)) {
            InputStream plain = GunzipStream.of(file.toString(), raw);
            if (!(plain instanceof GunzipStream)) {
                throw new IOException("it is not gzipped");
            }
            BufferedReader lines = new BufferedReader(new InputStreamReader(plain, UTF_8));
            int version = parse(requireNonNullElse(lines.readLine(), ""), StoreFormat.class)
                    .version();
            if (version < 1 || version > StoreFormat.CURRENT.version()) {
                throw new BadInputException(file + ": it has format " + version
                        + ", which this hpcbudget does not know; upgrade hpcbudget");
            }
            long count = 0;
            for (String line = lines.readLine(); line != null; line = lines.readLine(), count++) {
                ArchiveLine copy = parse(line, ArchiveLine.class);
                if (!copy.shelf().matches("[a-z-]{1,40}")
                        || !START_OF_JSON.matcher(copy.json()).lookingAt()) {
                    throw new IOException("a record is not whole");
                }
                each.accept(copy);
            }
            return count;
        } catch (NoSuchFileException e) {
            throw InputFile.unreadable(file, file.toString(), e);
        } catch (IOException e) {
            throw new BadInputException(file + ": it is not a whole export ("
                    + Text.quote(String.valueOf(e.getMessage())) + "); make it again with hpcbudget export");
        }
    }

    private static <T> T parse(String line, Class<T> type) throws IOException {
        return Json.read(new ByteArrayInputStream(line.getBytes(UTF_8)), type);
    }
}
