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
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;

/** A file that a person wrote, under the name that errors should use. Whoever reads it says how large it may be. */
public final class InputFile {
    /** The limit for any file that has none of its own. */
    public static final int MAX_BYTES = 10_000_000;

    private final String name;
    private final long size;
    private final Supplier<byte[]> loader;

    public InputFile(String name, byte[] bytes) {
        this(name, bytes.length, bytes.clone()::clone);
    }

    private InputFile(String name, long size, Supplier<byte[]> loader) {
        this.name = name;
        this.size = size;
        this.loader = loader;
    }

    /** A file over {@link #MAX_BYTES} stays on the disk until a reader with a higher limit asks for it. */
    public static InputFile read(Path path, String name) {
        try (InputStream in = Files.newInputStream(path)) {
            long size = Files.size(path);
            if (size > MAX_BYTES) {
                return new InputFile(name, size, () -> load(path, name));
            }
            // A pipe has no size until it has been read.
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            requireSmall(name, bytes.length);
            return new InputFile(name, bytes);
        } catch (IOException e) {
            throw unreadable(path, name, e);
        }
    }

    public static BadInputException unreadable(Path path, String name, IOException cause) {
        return new BadInputException(
                cause instanceof NoSuchFileException
                        ? name + ": there is no such file ("
                                + path.toAbsolutePath().normalize() + "); create it, or correct the path"
                        : name + ": it cannot be read (" + FileErrors.cause(cause)
                                + "); check the path and its permissions");
    }

    public static void requireSmall(String name, long size) {
        requireWithin(name, size, MAX_BYTES);
    }

    public String name() {
        return name;
    }

    public FileContent content(int maxBytes) {
        requireWithin(name, size, maxBytes);
        return new FileContent(name, loader.get());
    }

    public byte[] bytes() {
        return content(MAX_BYTES).bytes();
    }

    /** Decoded from UTF-8, UTF-16 or Windows-1252, without its byte order mark, and with {@code \n} for line ends. */
    public String text() {
        StringWriter text = new StringWriter();
        try (Reader reader = content(MAX_BYTES).readers().get()) {
            reader.transferTo(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void requireWithin(String name, long size, int maxBytes) {
        if (size > maxBytes) {
            throw new BadInputException(name + ": it is larger than " + maxBytes / 1_000_000
                    + " MB; check that it is the right file, and remove what is no longer needed");
        }
    }

    private static byte[] load(Path path, String name) {
        try (InputStream in = Files.newInputStream(path)) {
            return IOUtils.toByteArray(in, Files.size(path));
        } catch (IOException e) {
            throw unreadable(path, name, e);
        }
    }
}
