package hpcbudget.formats.input;

import hpcbudget.core.common.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** The bytes of a file that a person wrote, under the name that errors should use. */
public final class InputFile {
    public static final int MAX_BYTES = 10_000_000;

    private final String name;
    private final byte[] bytes;

    public InputFile(String name, byte[] bytes) {
        requireSmall(name, bytes.length);
        this.name = name;
        this.bytes = bytes.clone();
    }

    public static InputFile read(Path path, String name) {
        try (InputStream in = Files.newInputStream(path)) {
            return new InputFile(name, in.readNBytes(MAX_BYTES + 1));
        } catch (IOException e) {
            throw unreadable(path, name, e);
        }
    }

    public static BadInputException unreadable(Path path, String name, IOException cause) {
        return new BadInputException(
                cause instanceof NoSuchFileException
                        ? name + ": there is no such file ("
                                + path.toAbsolutePath().normalize() + "); create it, or correct the path"
                        : name + ": it cannot be read (" + cause.getMessage()
                                + "); check the path and its permissions");
    }

    public static void requireSmall(String name, long size) {
        if (size > MAX_BYTES) {
            throw new BadInputException(name + ": it is larger than 10 MB; check that it is the right file");
        }
    }

    public String name() {
        return name;
    }

    public byte[] bytes() {
        return bytes.clone();
    }

    public boolean startsWith(int... prefix) {
        return bytes.length >= prefix.length
                && IntStream.range(0, prefix.length).allMatch(i -> (bytes[i] & 0xff) == prefix[i]);
    }

    /** With {@code \n} for line ends. */
    public String text() {
        StringWriter decoded = new StringWriter();
        try (Reader reader = TextDecoder.reader(bytes)) {
            reader.transferTo(decoded);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String text =
                decoded.toString().replace("\uFEFF", "").replace("\u001a", "").replaceAll("\r+\n|\r", "\n");
        if (text.indexOf('\0') >= 0) {
            throw new BadInputException(name + ": it is not a text file; save it as UTF-8 text");
        }
        return text;
    }
}
