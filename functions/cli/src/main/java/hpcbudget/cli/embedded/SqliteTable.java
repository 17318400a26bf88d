package hpcbudget.cli.embedded;

import hpcbudget.core.common.UnavailableException;
import hpcbudget.formats.store.Item;
import hpcbudget.formats.store.ItemTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The store's table in one SQLite file, which is not made until something is written. */
public final class SqliteTable implements ItemTable, AutoCloseable {
    private interface Work<T> {
        T with(Connection connection) throws SQLException;
    }

    private final Path file;
    private @Nullable Connection open;

    public SqliteTable(Path file) {
        this.file = file;
    }

    @Override
    public Optional<Item> get(String collection, String key) {
        return range(collection, key, key).stream().findFirst();
    }

    @Override
    public List<Item> range(String collection, String firstKey, String lastKey) {
        if (!Files.exists(file)) {
            return List.of();
        }
        return run(connection -> {
            try (PreparedStatement query = prepare(
                            connection,
                            "SELECT id, body FROM items WHERE shelf = ? AND id BETWEEN ? AND ? ORDER BY id",
                            collection,
                            firstKey,
                            lastKey);
                    ResultSet rows = query.executeQuery()) {
                List<Item> items = new ArrayList<>();
                while (rows.next()) {
                    items.add(new Item(collection, rows.getString(1), rows.getBytes(2)));
                }
                return items;
            }
        });
    }

    @Override
    public SortedSet<String> collections() {
        return run(connection -> {
            try (PreparedStatement query = prepare(connection, "SELECT DISTINCT shelf FROM items");
                    ResultSet rows = query.executeQuery()) {
                SortedSet<String> collections = new TreeSet<>();
                while (rows.next()) {
                    collections.add(rows.getString(1));
                }
                return collections;
            }
        });
    }

    @Override
    public boolean insert(Item item) {
        return run(connection -> update(
                        connection,
                        "INSERT OR IGNORE INTO items VALUES (?, ?, ?)",
                        item.collection(),
                        item.key(),
                        item.body())
                == 1);
    }

    @Override
    public boolean acquire(String holder, Instant now, Instant until) {
        return run(connection -> update(
                        connection,
                        "INSERT INTO lease VALUES (1, ?1, ?2) ON CONFLICT DO UPDATE SET holder = ?1, expires = ?2 WHERE expires NOT BETWEEN ?3 AND ?4",
                        holder,
                        until.toEpochMilli(),
                        now.toEpochMilli(),
                        now.plus(BEYOND_ANY_LEASE).toEpochMilli())
                == 1);
    }

    @Override
    public boolean commit(String holder, List<Item> items) {
        return run(connection -> {
            connection.setAutoCommit(false);
            try {
                // Writing to the lease takes SQLite's lock, so that nobody can take it over before the commit.
                if (update(connection, "UPDATE lease SET holder = holder WHERE holder = ?", holder) == 0) {
                    return false;
                }
                for (Item item : items) {
                    write(connection, item);
                }
                connection.commit();
                return true;
            } finally {
                connection.rollback();
                connection.setAutoCommit(true);
            }
        });
    }

    @Override
    public void release(String holder) {
        run(connection -> update(connection, "DELETE FROM lease WHERE holder = ?", holder));
    }

    @Override
    public synchronized void close() {
        if (open != null) {
            run(connection -> {
                connection.close();
                return true;
            });
            open = null;
        }
    }

    private static void write(Connection connection, Item item) throws SQLException {
        if (item.isDeletion()) {
            update(connection, "DELETE FROM items WHERE shelf = ? AND id = ?", item.collection(), item.key());
        } else {
            update(
                    connection,
                    "INSERT OR REPLACE INTO items VALUES (?, ?, ?)",
                    item.collection(),
                    item.key(),
                    item.body());
        }
    }

    private synchronized <T> T run(Work<T> work) {
        try {
            if (open == null) {
                open = connect();
            }
            return work.with(open);
        } catch (SQLException | IOException e) {
            throw new UnavailableException("The store " + file + " cannot be used: " + e.getMessage() + ".", e);
        }
    }

    private Connection connect() throws SQLException, IOException {
        Files.createDirectories(file.toAbsolutePath().getParent());
        SqliteLibrary.load();
        Properties options = new Properties();
        options.setProperty("busy_timeout", "30000");
        Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file.toUri(), options);
        update(
                connection,
                "CREATE TABLE IF NOT EXISTS items (shelf TEXT NOT NULL, id TEXT NOT NULL, body BLOB NOT NULL, PRIMARY KEY (shelf, id))");
        update(
                connection,
                "CREATE TABLE IF NOT EXISTS lease (id INTEGER PRIMARY KEY, holder TEXT NOT NULL, expires INTEGER NOT NULL)");
        return connection;
    }

    private static int update(Connection connection, String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = prepare(connection, sql, values)) {
            return statement.executeUpdate();
        }
    }

    private static PreparedStatement prepare(Connection connection, String sql, Object... values) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int index = 0; index < values.length; index++) {
            statement.setObject(index + 1, values[index]);
        }
        return statement;
    }
}
