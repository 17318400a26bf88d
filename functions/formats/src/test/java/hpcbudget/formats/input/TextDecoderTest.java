package hpcbudget.formats.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextDecoderTest {

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "windows-1252"})
    void everyWesternCharacterSurvivesAloneInAFile(String charset) throws IOException {
        CharsetEncoder western = Charset.forName("windows-1252").newEncoder();
        for (char letter = 0xa0; letter <= '™'; letter++) {
            if (western.canEncode(letter)) {
                for (String form : List.of(
                        "%s", "G%so,5\n", "geo;1%s000\n", "2025-03-04,g%so,1500.50\n", "# the rest of the year %s")) {
                    String text = form.formatted(letter);

                    assertThat(all(TextDecoder.readers(text.getBytes(Charset.forName(charset)))
                                    .get()))
                            .isIn(text, "\uFEFF" + text);
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM"})
    void anAccentFarDownIsKept(String charset) throws IOException {
        String text = "1|geo|the analysis of the data\n".repeat(5000) + "2|géo|\n";
        byte[] bytes = text.getBytes(Charset.forName(charset));

        assertThat(all(TextDecoder.readers(bytes).get())).endsWith(text);
        assertThat(all(TextDecoder.reader(new ByteArrayInputStream(bytes)))).isEqualTo(text);
    }

    @Test
    void theMarkOfUtf8IsDropped() throws IOException {
        byte[] bytes = "\uFEFFgéo".getBytes(UTF_8);

        assertThat(new InputFile("file", bytes).text()).isEqualTo("géo");
        assertThat(all(TextDecoder.reader(new ByteArrayInputStream(bytes)))).isEqualTo("géo");
    }

    @Test
    void aStreamInWindows1252LosesOnlyItsAccents() throws IOException {
        byte[] bytes = "1|café|geo".getBytes(Charset.forName("windows-1252"));

        assertThat(all(TextDecoder.reader(new ByteArrayInputStream(bytes)))).isEqualTo("1|caf\uFFFD|geo");
    }

    @Test
    void nothingIsNoText() throws IOException {
        assertThat(all(TextDecoder.readers(new byte[0]).get())).isEmpty();
        assertThat(all(TextDecoder.reader(InputStream.nullInputStream()))).isEmpty();
    }

    private static String all(Reader reader) throws IOException {
        StringWriter text = new StringWriter();
        try (reader) {
            reader.transferTo(text);
        }
        return text.toString();
    }
}
