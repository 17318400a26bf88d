package hpcbudget.formats.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.glaforge.i18n.io.CharsetToolkit;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.function.Supplier;
import org.apache.commons.io.input.XmlStreamReader;

/** Turns bytes into text. UTF-16 is known by its byte order mark. */
public final class TextDecoder {
    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");

    /** The library does not look at the last bytes that it is given. */
    private static final int PADDING = 8;

    private TextDecoder() {}

    /**
     * Opens UTF-8, UTF-16 or Windows-1252 as often as is wanted; a byte order mark comes through as U+FEFF. The library goes by whether
     * the bytes are valid UTF-8. Those that go by the frequency of letters misread a short file with one accent, and a long one of numbers.
     */
    static Supplier<Reader> readers(byte[] bytes) {
        Charset charset =
                new CharsetToolkit(Arrays.copyOf(bytes, bytes.length + PADDING), WINDOWS_1252).guessEncoding();
        return () -> new InputStreamReader(new ByteArrayInputStream(bytes), charset);
    }

    /**
     * UTF-8 or UTF-16, without the mark. A stream cannot be searched for its first accent, so Windows-1252 opens with U+FFFD in place of each one.
     */
    public static Reader reader(InputStream stream) throws IOException {
        return XmlStreamReader.builder()
                .setInputStream(stream)
                .setCharset(UTF_8)
                .get();
    }
}
