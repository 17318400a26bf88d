package hpcbudget.cli.embedded;

import hpcbudget.core.common.UnavailableException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.sqlite.SQLiteJDBCLoader;
import org.sqlite.util.LibraryLoaderUtil;

/** SQLite's native library, which a process unpacks from the driver's jar and loads once. */
public final class SqliteLibrary {
    private static final String FOLDER = "org.sqlite.lib.path";
    private static final String NAME = "org.sqlite.lib.name";

    private SqliteLibrary() {}

    /** Does ahead of time what the first connection would stop to do. */
    public static void prepare() {
        try {
            load();
            DriverManager.getConnection("jdbc:sqlite::memory:").close();
        } catch (UnavailableException | SQLException e) {
            // A command that needs the store tries again, and says why it failed.
        }
    }

    /** A connection would load it too, but does not pass on why that failed. */
    static synchronized void load() {
        try {
            if (System.getProperty(FOLDER) == null) {
                unpack();
            }
            SQLiteJDBCLoader.initialize();
        } catch (Exception e) {
            throw new UnavailableException(
                    "SQLite's library could not be unpacked into " + System.getProperty("java.io.tmpdir")
                            + " and loaded. That disk may be full, or mounted noexec. Make room there, or set HPCBUDGET_JAVA_OPTIONS=-Djava.io.tmpdir=FOLDER. The store has not been touched.",
                    e);
        }
    }

    /** Left to itself, the driver reads its copy back a byte at a time, which takes three times as long as all the rest. */
    private static void unpack() throws IOException {
        String name = LibraryLoaderUtil.getNativeLibName();
        try (InputStream in =
                SQLiteJDBCLoader.class.getResourceAsStream(LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name)) {
            if (in == null) {
                return;
            }
            Path file = Files.createTempFile("hpcbudget-", name).toAbsolutePath();
            file.toFile().deleteOnExit();
            try (OutputStream out = Files.newOutputStream(file)) {
                in.transferTo(out);
            }
            System.setProperty(FOLDER, String.valueOf(file.getParent()));
            System.setProperty(NAME, String.valueOf(file.getFileName()));
        }
    }
}
