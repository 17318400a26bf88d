package hpcbudget.formats.input;

import java.io.Reader;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** All of a file, which has been found to be within its limit of size. */
public final class FileContent {
    private final String name;
    private final byte[] bytes;

    FileContent(String name, byte[] bytes) {
        this.name = name;
        this.bytes = bytes;
    }

    public String name() {
        return name;
    }

    public byte[] bytes() {
        return bytes.clone();
    }

    public int size() {
        return bytes.length;
    }

    public boolean startsWith(int... prefix) {
        return bytes.length >= prefix.length
                && IntStream.range(0, prefix.length).allMatch(i -> (bytes[i] & 0xff) == prefix[i]);
    }

    /** Each reader starts at the top, and has {@code \n} for line ends. */
    public Supplier<Reader> readers() {
        Supplier<Reader> decoded = TextDecoder.readers(bytes);
        return () -> new PlainLines(name, decoded.get());
    }
}
