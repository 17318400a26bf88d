package hpcbudget.core.metering.rate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows of numbers, found by their first few. They lie in large arrays, which cost the garbage collector nothing. */
final class KeyedRows {
    private static final int ROWS_IN_BLOCK = 1 << 13;
    private static final long SCATTER = 0x9E3779B97F4A7C15L;

    private final int keyWidth;
    private final int width;
    private final List<long[]> blocks = new ArrayList<>();

    /** An open-addressed table of row numbers, counted from one. It is kept under half full. */
    private int[] slots = new int[16];

    private int size;

    KeyedRows(int keyWidth, int width) {
        this.keyWidth = keyWidth;
        this.width = width;
    }

    /** Keeps the greater of this row and the one with its key, and says whether that is this one. */
    boolean keepGreater(long[] row, Comparator<long[]> order) {
        int slot = slotOf(row, 0);
        if (slots[slot] == 0) {
            if (size % ROWS_IN_BLOCK == 0) {
                blocks.add(new long[ROWS_IN_BLOCK * width]);
            }
            slots[slot] = ++size;
        } else if (order.compare(row, row(slots[slot])) < 0) {
            return false;
        }
        long[] block = block(slots[slot]);
        int offset = offset(slots[slot]);
        for (int index = 0; index < width; index++) {
            block[offset + index] = row[index];
        }
        if (size * 2 > slots.length) {
            slots = new int[slots.length * 4];
            IntStream.rangeClosed(1, size).forEach(number -> slots[slotOf(block(number), offset(number))] = number);
        }
        return true;
    }

    Stream<long[]> stream() {
        return IntStream.rangeClosed(1, size).mapToObj(this::row);
    }

    private int slotOf(long[] key, int from) {
        long hash = 0;
        for (int index = from; index < from + keyWidth; index++) {
            hash = (Long.rotateLeft(hash, 29) ^ key[index]) * SCATTER;
        }
        int slot = (int) (hash >>> 33) & (slots.length - 1);
        while (slots[slot] != 0
                && !Arrays.equals(
                        key,
                        from,
                        from + keyWidth,
                        block(slots[slot]),
                        offset(slots[slot]),
                        offset(slots[slot]) + keyWidth)) {
            slot = (slot + 1) & (slots.length - 1);
        }
        return slot;
    }

    private long[] row(int number) {
        return Arrays.copyOfRange(block(number), offset(number), offset(number) + width);
    }

    private long[] block(int number) {
        return blocks.get((number - 1) / ROWS_IN_BLOCK);
    }

    private int offset(int number) {
        return (number - 1) % ROWS_IN_BLOCK * width;
    }
}
