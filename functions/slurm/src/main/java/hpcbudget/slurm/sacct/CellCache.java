package hpcbudget.slurm.sacct;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a column that has few distinct cells, such as accounts. A cell that was seen lately is neither copied nor parsed again. */
final class CellCache<T> {
    private static final int BITS = 14;
    private static final int SCATTER = 0x9E3779B9;

    private static final class Entry<T> {
        final char[] cell;
        final T value;

        Entry(String cell, T value) {
            this.cell = cell.toCharArray();
            this.value = value;
        }
    }

    private final int position;
    private final Function<String, T> parser;
    private final List<@Nullable Entry<T>> entries = new ArrayList<>(Collections.nCopies(1 << BITS, null));
    private @Nullable Entry<T> last;

    CellCache(int position, Function<String, T> parser) {
        this.position = position;
        this.parser = parser;
    }

    T read(Row row) {
        Entry<T> entry = last;
        if (entry == null || !row.holds(position, entry.cell)) {
            entry = find(row);
            last = entry;
        }
        return entry.value;
    }

    private Entry<T> find(Row row) {
        int slot = (row.hash(position) * SCATTER) >>> (Integer.SIZE - BITS);
        Entry<T> entry = entries.get(slot);
        if (entry == null || !row.holds(position, entry.cell)) {
            String cell = row.text(position);
            entry = new Entry<>(cell, parser.apply(cell));
            entries.set(slot, entry);
        }
        return entry;
    }
}
