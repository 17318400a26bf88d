package hpcbudget.formats.store;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Compression in memory. */
public final class Gzip {

    private Gzip() {}

    public static boolean isPacked(byte[] bytes) {
        return bytes.length > 1 && bytes[0] == 0x1f && bytes[1] == (byte) 0x8b;
    }

    public static byte[] pack(byte[] bytes) {
        return pack(out -> out.write(bytes));
    }

    public static byte[] pack(Content content) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new Quick(packed)) {
            content.writeTo(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }

    /** Unpacks the bytes if they are packed. */
    static InputStream open(byte[] bytes) throws IOException {
        return isPacked(bytes)
                ? new GZIPInputStream(new ByteArrayInputStream(bytes), 1 << 16)
                : new ByteArrayInputStream(bytes);
    }

    /** A busy site packs hundreds of megabytes in a cycle, and the default level would take most of its time. */
    private static final class Quick extends GZIPOutputStream {
        Quick(OutputStream out) throws IOException {
            super(out, 1 << 16);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }
}
