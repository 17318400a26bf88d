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

    CellCache(int position, Function<String, T> parser) {
        this.position = position;
        this.parser = parser;
    }

    T read(Row row) {
        int slot = (row.hash(position) * SCATTER) >>> (Integer.SIZE - BITS);
        Entry<T> entry = entries.get(slot);
        return entry != null && row.holds(position, entry.cell) ? entry.value : parse(row.text(position), slot);
    }

    private T parse(String cell, int slot) {
        T value = parser.apply(cell);
        entries.set(slot, new Entry<>(cell, value));
        return value;
    }
}
