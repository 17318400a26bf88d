package hpcbudget.cli.terminal;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** A stream that reports how much of it has been read. */
final class ProgressStream extends FilterInputStream {
    private final long size;
    private final Progress progress;
    private long read;

    /** The size is 0 if it is not known. */
    ProgressStream(InputStream in, long size, Progress progress) {
        super(in);
        this.size = size;
        this.progress = progress;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = in.read(buffer, offset, length);
        read += Math.max(0, count);
        progress.report(() -> size > 0 ? read * 100 / size + "%" : read / 1_000_000 + " MB");
        return count;
    }
}
