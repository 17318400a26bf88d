package hpcbudget.slurm.sacct;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.regex.Pattern;

/** The lines of a file, one at a time. Each is left where it lies in a buffer, until the next is asked for. */
public final class Lines {
    private static final int BUFFER_CHARS = 1 << 20;
    private static final char BYTE_ORDER_MARK = '\uFEFF';
    private static final char DOS_END_OF_FILE = '\u001a';

    private final String file;
    private final Reader reader;
    private final char[] buffer = new char[BUFFER_CHARS];
    private final char lineBreak;
    private int start;
    private int end;
    private int next;
    private int limit;
    private long number;
    private boolean terminated;

    /** Errors use the file's name. */
    public Lines(String file, Reader reader) {
        this.file = file;
        this.reader = reader;
        refill();
        // Beside line feeds, a carriage return is part of a job's name: sbatch takes it from a Windows script.
        this.lineBreak = find('\n') > limit - 2 && find('\r') < limit - 2 ? '\r' : '\n';
    }

    /** Moves to the next line, if there is one. */
    public boolean advance() {
        int found = find(lineBreak);
        if (found == limit) {
            refill();
            found = find(lineBreak);
            if (found == buffer.length) {
                throw error(number + 1, "the line is over a million characters long; check that it is the right file");
            }
        }
        if (next == limit) {
            return false;
        }
        start = next;
        end = found;
        terminated = found < limit;
        next = terminated ? found + 1 : found;
        number++;
        // Files that were joined have these marks in the middle.
        while (start < end && (buffer[start] == BYTE_ORDER_MARK || buffer[start] == DOS_END_OF_FILE)) {
            start++;
        }
        while (end > start && (buffer[end - 1] == '\r' || buffer[end - 1] == DOS_END_OF_FILE)) {
            end--;
        }
        return true;
    }

    public String text() {
        return new String(buffer, start, end - start);
    }

    public long number() {
        return number;
    }

    /** Up to a million characters around the current line. Before the first line, they are the start of the file. */
    public CharSequence nearby() {
        return CharBuffer.wrap(buffer, 0, limit);
    }

    public BadInputException error(long line, String causeAndRemedy) {
        return new BadInputException(file, line, causeAndRemedy);
    }

    /** For a dump in which {@code sacct} says that it failed. */
    BadInputException sacctFailed(long line, String reason) {
        return error(line, "sacct failed with " + Text.quote(reason) + ", so jobs may be missing; make the dump again");
    }

    /** Whether a line break ends the current line, as one ends every line that {@code sacct} prints. */
    boolean isTerminated() {
        return terminated;
    }

    boolean cut(Layout layout, Row into) {
        return layout.cut(buffer, start, end, into);
    }

    /** Whether the text after the current line starts so. */
    boolean continuesWith(Pattern opening) {
        if (limit == buffer.length && next > limit / 2) {
            refill();
        }
        return opening.matcher(CharBuffer.wrap(buffer, next, limit - next)).lookingAt();
    }

    /** The text after the current line, for a parser that knows where its own part ends. */
    Reader rest() {
        next += buffer[next] == BYTE_ORDER_MARK ? 1 : 0;
        return new Reader() {
            @Override
            public int read(char[] into, int offset, int length) {
                if (next == limit) {
                    refill();
                }
                int count = Math.min(length, limit - next);
                System.arraycopy(buffer, next, into, offset, count);
                next += count;
                return count == 0 ? -1 : count;
            }

            @Override
            public void close() {}
        };
    }

    /** Takes over from such a parser, which passed so many line breaks and did not use the end of its last read. */
    void resume(long lineBreaks, int unusedChars) {
        number += lineBreaks;
        next -= unusedChars;
    }

    private int find(char wanted) {
        for (int index = next; index < limit; index++) {
            if (buffer[index] == wanted) {
                return index;
            }
        }
        return limit;
    }

    private void refill() {
        System.arraycopy(buffer, next, buffer, 0, limit - next);
        limit -= next;
        next = 0;
        try {
            for (int count = 0; count >= 0 && limit < buffer.length; limit += Math.max(0, count)) {
                count = reader.read(buffer, limit, buffer.length - limit);
            }
        } catch (IOException e) {
            throw new BadInputException(
                    file + ": it cannot be read to its end (" + e.getMessage() + "); copy it again");
        }
    }
}
