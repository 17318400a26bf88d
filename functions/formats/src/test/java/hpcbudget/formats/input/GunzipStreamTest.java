package hpcbudget.formats.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcbudget.core.common.BadInputException;
import hpcbudget.formats.store.Gzip;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GunzipStreamTest {
    private static final byte[] TEXT = "JobID|Account\n".getBytes(UTF_8);

    @Test
    void aFileIsReadWhetherItIsPlainGzippedOrSeveralGzipsJoined() throws IOException {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        joined.write(Gzip.pack(TEXT));
        joined.write(Gzip.pack(TEXT));

        assertThat(read(TEXT)).isEqualTo(TEXT);
        assertThat(read(Gzip.pack(TEXT))).isEqualTo(TEXT);
        assertThat(read(joined.toByteArray())).hasSize(2 * TEXT.length);
    }

    @Test
    void aGzipThatIsCutOffAnywhereIsRefused() {
        byte[] packed = Gzip.pack(TEXT);
        IntStream.range(2, packed.length)
                .forEach(length -> assertThatThrownBy(() -> read(Arrays.copyOf(packed, length)))
                        .isInstanceOf(BadInputException.class)
                        .hasMessageContaining("cut off"));
    }

    private static byte[] read(byte[] bytes) throws IOException {
        return GunzipStream.of("jobs.gz", new ByteArrayInputStream(bytes)).readAllBytes();
    }

    @ParameterizedTest
    @CsvSource({"fd377a585a000004,xz", "425a683931415926,bzip2", "28b52ffd0458,zstd"})
    void anotherPackingIsNamed(String start, String program) {
        assertThatThrownBy(() -> GunzipStream.of(
                        "jobs", new ByteArrayInputStream(HexFormat.of().parseHex(start))))
                .hasMessageContaining("unpack it with " + program + " -d");
    }
}
