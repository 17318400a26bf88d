package hpcbudget.formats.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcbudget.core.common.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** The bytes of a file that a person wrote, under the name that errors should use. */
public final class InputFile {
    public static final int MAX_BYTES = 10_000_000;

    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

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

    /** Decoded from UTF-8, UTF-16 or Windows-1252, without its byte order mark, and with {@code \n} for line ends. */
    public String text() {
        String text = decoded().replace("\uFEFF", "").replace("\u001a", "").replaceAll("\r+\n|\r", "\n");
        if (text.indexOf('\0') >= 0) {
            throw new BadInputException(name + ": it is not a text file; save it as UTF-8 text");
        }
        return text;
    }

    private String decoded() {
        if (startsWith(0xff, 0xfe) || (bytes.length > 1 && bytes[0] != 0 && bytes[1] == 0)) {
            return new String(bytes, StandardCharsets.UTF_16LE);
        }
        if (startsWith(0xfe, 0xff) || startsWith(0)) {
            return new String(bytes, StandardCharsets.UTF_16BE);
        }
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException notUtf8) {
            return new String(bytes, WINDOWS_1252);
        }
    }
}
