package hpcbudget.slurm.sacct;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcbudget.core.common.BadInputException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** The lines of a file, with a bound on their length. */
public final class Lines {
    private static final int MAX_LINE = 1 << 20;

    private final String file;
    private final Reader reader;
    private final char[] buffer = new char[MAX_LINE];
    private int position;
    private int limit;
    private long number;
    private @Nullable String peeked;

    public Lines(String file, InputStream raw) throws IOException {
        this.file = file;
        BufferedInputStream plain = new BufferedInputStream(raw);
        int mark = mark(plain);
        this.reader = new InputStreamReader(plain, mark == 0xfffe || mark == 0xfeff ? StandardCharsets.UTF_16 : UTF_8);
    }

    public static BadInputException unreadable(String file, IOException cause) {
        return new BadInputException(
                file + ": it cannot be read to its end (" + cause.getMessage() + "); copy it again");
    }

    /** The number of the line that {@link #next} last gave. */
    public long number() {
        return number;
    }

    public @Nullable String next() throws IOException {
        String line = peek();
        peeked = null;
        number++;
        return line;
    }

    @Nullable
    String peek() throws IOException {
        if (peeked == null) {
            peeked = read();
        }
        return peeked;
    }

    public BadInputException error(long line, String causeAndRemedy) {
        return new BadInputException(file, line, causeAndRemedy);
    }

    private @Nullable String read() throws IOException {
        int scanned = position;
        while (true) {
            for (; scanned < limit; scanned++) {
                if (buffer[scanned] == '\n') {
                    return take(scanned, scanned + 1);
                }
            }
            System.arraycopy(buffer, position, buffer, 0, limit - position);
            limit -= position;
            scanned = limit;
            position = 0;
            if (limit == buffer.length) {
                throw error(
                        number + 1, "the line is over a million characters long; check that this is sacct's output");
            }
            int count = reader.read(buffer, limit, Math.min(1 << 16, buffer.length - limit));
            if (count < 0) {
                return limit == 0 ? null : take(limit, limit);
            }
            limit += count;
        }
    }

    private String take(int end, int next) {
        int start = position < end && buffer[position] == '\uFEFF' ? position + 1 : position;
        while (end > start && buffer[end - 1] == '\r') {
            end--;
        }
        position = next;
        return new String(buffer, start, end - start);
    }

    private static int mark(BufferedInputStream in) throws IOException {
        in.mark(2);
        int mark = (in.read() << 8) | in.read();
        in.reset();
        return mark;
    }
}
