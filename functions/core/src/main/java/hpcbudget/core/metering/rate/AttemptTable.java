package hpcbudget.core.metering.rate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A few numbers for each attempt, found by its id and a time. They lie in large arrays, which cost the garbage collector nothing, so a million attempts fit in little memory. */
final class AttemptTable {
    private static final int ROWS_IN_BLOCK = 1 << 13;
    private static final int NEIGHBOUR_BITS = 8;
    private static final long SCATTER = 0x9E3779B97F4A7C15L;

    // The key lies before a row's fields.
    private static final int KEY_WIDTH = 2;
    private static final int ID = -2;
    private static final int TIME = -1;

    /** An id's last digits are kept in so many bits, and the rest of it, with the cluster, as a number above them. */
    private static final int SUFFIX_BITS = 34;

    private static final int SUFFIX_DIGITS = 10;

    private final int width;
    private final List<long[]> blocks = new ArrayList<>();
    private final Map<String, Integer> prefixes = new HashMap<>();

    /** An open-addressed table of row numbers, counted from one. It is kept under half full. */
    private int[] slots = new int[16];

    private int size;

    AttemptTable(int fields) {
        this.width = KEY_WIDTH + fields;
    }

    /** The number of the row for this job's id at that time. A new row has the next number, and is all zeros. */
    int rowOf(JobAttempt job, long time) {
        long id = idOf(job);
        int slot = slotOf(id, time);
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        if (size % ROWS_IN_BLOCK == 0) {
            blocks.add(new long[ROWS_IN_BLOCK * width]);
        }
        int row = size++;
        set(row, ID, id);
        set(row, TIME, time);
        slots[slot] = size;
        if (size * 2 > slots.length) {
            grow();
        }
        return row;
    }

    int size() {
        return size;
    }

    long get(int row, int field) {
        return blocks.get(row / ROWS_IN_BLOCK)[row % ROWS_IN_BLOCK * width + KEY_WIDTH + field];
    }

    void set(int row, int field, long value) {
        blocks.get(row / ROWS_IN_BLOCK)[row % ROWS_IN_BLOCK * width + KEY_WIDTH + field] = value;
    }

    private long idOf(JobAttempt job) {
        String id = job.rawId();
        int digits = id.length();
        long suffix = 0;
        for (long weight = 1;
                digits > 0 && id.length() - digits < SUFFIX_DIGITS && Character.isDigit(id.charAt(digits - 1));
                weight *= 10) {
            suffix += weight * (id.charAt(--digits) - '0');
        }
        String prefix = digits == 0 ? job.cluster() : job.cluster() + " " + id.substring(0, digits);
        Integer number = prefixes.get(prefix);
        if (number == null) {
            number = prefixes.size();
            prefixes.put(prefix, number);
        }
        return ((long) number << SUFFIX_BITS) | suffix;
    }

    /** Neighbouring ids are first looked for side by side, because a dump is in their order and a jump in memory is slow. */
    private int slotOf(long id, long time) {
        int slot = (int) ((((id >> NEIGHBOUR_BITS) * SCATTER) >>> 33) + id) & (slots.length - 1);
        int step = (int) (((id * SCATTER + time) * SCATTER) >>> 33) | 1;
        while (slots[slot] != 0 && (get(slots[slot] - 1, ID) != id || get(slots[slot] - 1, TIME) != time)) {
            slot = (slot + step) & (slots.length - 1);
        }
        return slot;
    }

    private void grow() {
        slots = new int[slots.length * 4];
        for (int row = 0; row < size; row++) {
            slots[slotOf(get(row, ID), get(row, TIME))] = row + 1;
        }
    }
}
