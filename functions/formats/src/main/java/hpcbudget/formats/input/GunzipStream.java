package hpcbudget.formats.input;

import hpcbudget.core.common.BadInputException;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.Map;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** A file's content, whether or not it is gzipped. One that swells far more than real data does is refused before it can fill the memory. */
public final class GunzipStream extends FilterInputStream {
    private static final int MARK_BYTES = 6;
    private static final String GZIP_MARK = "1f8b";
    private static final Map<String, String> OTHER_MARKS =
            Map.of("fd377a585a00", "xz", "425a683[1-9](3141|1772)", "bzip2", "28b52ffd", "zstd", "04224d18", "lz4");
    private static final long ALWAYS_ALLOWED = 32_000_000;
    private static final int MAX_RATIO = 100;

    private final String file;
    private final GzipCompressorInputStream gzip;

    private GunzipStream(String file, GzipCompressorInputStream gzip) {
        super(gzip);
        this.file = file;
        this.gzip = gzip;
    }

    /** Its failures are {@link BadInputException}, or from a file that is not gzipped, whatever they were. */
    public static InputStream of(String file, InputStream raw) throws IOException {
        InputStream in = new BufferedInputStream(raw, 1 << 16);
        in.mark(MARK_BYTES);
        String mark = HexFormat.of().formatHex(in.readNBytes(MARK_BYTES));
        in.reset();
        OTHER_MARKS.forEach((other, program) -> {
            if (mark.matches(other + ".*")) {
                throw new BadInputException(file + ": it is packed with " + program
                        + ", and only gzip is read; unpack it with " + program + " -d");
            }
        });
        try {
            return mark.startsWith(GZIP_MARK)
                    ? new GunzipStream(
                            file,
                            GzipCompressorInputStream.builder()
                                    .setInputStream(in)
                                    .setDecompressConcatenated(true)
                                    .get())
                    : in;
        } catch (IOException e) {
            throw damaged(file);
        }
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
        if (gzip.getBytesRead() > Math.max(ALWAYS_ALLOWED, gzip.getCompressedCount() * MAX_RATIO)) {
            throw new BadInputException(
                    file + ": it unpacks to over " + MAX_RATIO
                            + " times its size, which real records do not; check that it is the right file, and if so unpack it first");
        }
        try {
            return in.read(buffer, offset, length);
        } catch (IOException e) {
            throw damaged(file);
        }
    }

    private static BadInputException damaged(String file) {
        return new BadInputException(file + ": it is gzipped, and is cut off or damaged; copy it again");
    }
}
