package hpcbudget.tests.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import hpcbudget.cli.embedded.FolderBlobs;
import hpcbudget.cli.embedded.SqliteTable;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import hpcbudget.formats.store.Blobs;
import hpcbudget.formats.store.JsonStore;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.Shell;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A store that is large, or that a cycle is writing to while it is read. */
class BusyStoreTest {
    private static final RecordType<String> FILES = new RecordType<>("files", String.class, true);
    private static final Duration MINUTE = Duration.ofMinutes(1);

    @TempDir
    private Path folder;

    @AutoClose
    private SqliteTable table;

    private FolderBlobs blobs;
    private CliSandbox site;

    @BeforeEach
    void open() {
        site = new CliSandbox(folder).write("hpcbudget.yaml", "store: {folder: .}\n");
        table = new SqliteTable(folder.resolve("state.db"));
        blobs = new FolderBlobs(folder);
    }

    @Test
    void aReaderThatACycleOvertakesGetsAllOfTheNewRecords() {
        commit(FILES.put("a", "old"), FILES.put("b", "old"));
        AtomicInteger reads = new AtomicInteger();
        Blobs overtaken = new Blobs() {
            @Override
            public byte[] get(String key) {
                if (reads.incrementAndGet() == 2) {
                    commit(FILES.put("a", "new"), FILES.put("b", "new"));
                }
                return blobs.get(key);
            }

            @Override
            public void put(String key, byte[] content) {
                throw new UnsupportedOperationException();
            }

            @Override
            public void delete(String key) {
                throw new UnsupportedOperationException();
            }
        };

        assertThat(new JsonStore(table, overtaken, InstantSource.system()).all(FILES))
                .containsExactly(entry("a", "new"), entry("b", "new"));
    }

    @Test
    void aLostBlobFailsAReadAndAnExportWhichLeavesTheLastOneInPlace() {
        commit(FILES.put("a", "kept"), FILES.put("b", "lost"));
        site.write("store.gz", "the last export");
        blobs.delete(new String(table.get("files", "b").orElseThrow().body(), UTF_8).substring(1));

        assertThatThrownBy(() -> new JsonStore(table, blobs, InstantSource.system()).all(FILES))
                .hasMessageContaining("could not be read");
        assertThat(site.run("export store.gz").err()).contains("could not be read");
        assertThat(folder.resolve("store.gz")).hasContent("the last export");
        assertThat(folder).isDirectoryNotContaining("glob:**.partial");
    }

    @Test
    void anExportThatIsRefusedLeavesTheOneUnderWayAlone() {
        blobs.put("store.gz", out -> {
            out.write("the first".getBytes(UTF_8));
            try (StoreSession lease = new JsonStore(table, blobs, InstantSource.system()).lease(MINUTE)) {
                assertThat(site.run("export store.gz").status()).isEqualTo(1);
            }
            out.write(" export".getBytes(UTF_8));
        });

        assertThat(folder.resolve("store.gz")).hasContent("the first export");
    }

    @Test
    void aStoreLargerThanTheHeapIsExportedAndRestored() {
        Random random = new Random(1);
        byte[] noise = new byte[1_000_000];
        for (int file = 0; file < 40; file++) {
            random.nextBytes(noise);
            commit(FILES.put("f" + file, Base64.getEncoder().encodeToString(noise)));
        }
        site.write("new.yaml", "store: {sqlite: new.db, folder: new}\n");

        Shell.Result result = Shell.run(
                folder,
                Map.of("HPCBUDGET_JAVA_OPTIONS", "-Xmx32m -XX:TieredStopAtLevel=1"),
                "",
                List.of(
                        "bash",
                        "-c",
                        "$0 export store.gz && $0 restore store.gz --config new.yaml",
                        Shell.ROOT.resolve("hpcbudget").toString()));

        assertThat(result.output()).contains("Restored 40 records");
    }

    private void commit(Write... writes) {
        try (StoreSession session = new JsonStore(table, blobs, InstantSource.system()).lease(MINUTE)) {
            // A store drops only the blobs that it has read.
            Stream.of(writes).forEach(write -> session.get(FILES, write.key()));
            session.commit(List.of(writes));
        }
    }
}
