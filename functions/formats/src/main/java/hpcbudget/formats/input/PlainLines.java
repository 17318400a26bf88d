package hpcbudget.formats.input;

import hpcbudget.core.common.BadInputException;
import java.io.IOException;
import java.io.Reader;

/** Text with {@code \n} for every line end, and without the byte order marks and end-of-file marks that joined files have inside. */
final class PlainLines extends Reader {
    private static final char END_OF_FILE = 0x1a;

    private final String file;
    private final Reader in;
    private boolean afterReturn;

    PlainLines(String file, Reader in) {
        this.file = file;
        this.in = in;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        int kept = 0;
        while (kept == 0 && length > 0) {
            int count = in.read(buffer, offset, length);
            if (count < 0) {
                return count;
            }
            kept = clean(buffer, offset, offset + count);
        }
        return kept;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private int clean(char[] buffer, int start, int end) {
        int next = start;
        for (int index = start; index < end; index++) {
            char each = buffer[index];
            if (each == 0) {
                throw new BadInputException(file + ": it is not a text file; save it as UTF-8 text");
            }
            // Python's csv module ends lines with \r\r\n on Windows, unless it is told not to.
            boolean doubled = each == '\r' && index + 2 < end && buffer[index + 1] == '\r' && buffer[index + 2] == '\n';
            if (!doubled && each != '\uFEFF' && each != END_OF_FILE && !(each == '\n' && afterReturn)) {
                buffer[next++] = each == '\r' ? '\n' : each;
            }
            afterReturn = each == '\r';
        }
        return next - start;
    }
}
