package hpcbudget.slurm.sacct;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The cells of one record, as stretches of the text that holds them. The position -1 is an empty cell, and stands for a column that the dump lacks. */
final class Row {
    private static final int MAX_DIGITS = 18;

    private char[] text = new char[0];

    // Both are one ahead of the position, which leaves room for -1.
    private int[] starts = new int[32];
    private int[] ends = new int[32];
    private int size;

    void clear(char[] newText) {
        text = newText;
        size = 0;
    }

    /** Adds a cell, without the blanks around it. */
    void add(int from, int to) {
        if (++size == starts.length) {
            starts = Arrays.copyOf(starts, size * 2);
            ends = Arrays.copyOf(ends, size * 2);
        }
        while (from < to && isBlank(text[from])) {
            from++;
        }
        while (to > from && isBlank(text[to - 1])) {
            to--;
        }
        starts[size] = from;
        ends[size] = to;
    }

    /** Makes one cell of a cell, so many after it, and the delimiters between them. */
    void join(int position, int following) {
        ends[position + 1] = ends[position + 1 + following];
        int rest = position + following + 2;
        System.arraycopy(starts, rest, starts, position + 2, size + 1 - rest);
        System.arraycopy(ends, rest, ends, position + 2, size + 1 - rest);
        size -= following;
    }

    /** Drops empty cells from the end, down to that size. */
    void trimTo(int smallest) {
        while (size > smallest && isEmpty(size - 1)) {
            size--;
        }
    }

    int size() {
        return size;
    }

    int length(int position) {
        return ends[position + 1] - starts[position + 1];
    }

    /** How many characters lie between this cell and the one before. */
    int gapBefore(int position) {
        return starts[position + 1] - ends[position];
    }

    boolean isEmpty(int position) {
        return length(position) == 0;
    }

    char charAt(int position, int index) {
        return text[starts[position + 1] + index];
    }

    String text(int position) {
        return isEmpty(position) ? "" : new String(text, starts[position + 1], length(position));
    }

    List<String> texts() {
        return IntStream.range(0, size).mapToObj(this::text).toList();
    }

    /** The cell's value if it is only digits, and else -1. */
    long number(int position) {
        return digits(position, 0, length(position));
    }

    /** The same, for a part of the cell. */
    long digits(int position, int offset, int count) {
        long number = 0;
        int from = starts[position + 1] + offset;
        for (int index = from; index < from + count; index++) {
            int digit = text[index] - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            number = number * 10 + digit;
        }
        return count < 1 || count > MAX_DIGITS ? -1 : number;
    }

    int hash(int position) {
        int hash = 0;
        for (int index = starts[position + 1]; index < ends[position + 1]; index++) {
            hash = hash * 31 + text[index];
        }
        return hash;
    }

    boolean holds(int position, char[] content) {
        return Arrays.equals(text, starts[position + 1], ends[position + 1], content, 0, content.length);
    }

    static boolean isBlank(char character) {
        return character <= ' ' || character == '\u00a0' || character == '\u200b';
    }
}
