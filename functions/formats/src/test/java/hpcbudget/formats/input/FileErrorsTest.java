package hpcbudget.formats.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileErrorsTest {
    @Test
    void aFileInPlaceOfAFolderIsNamed(@TempDir Path folder) throws IOException {
        Path file = Files.createFile(folder.resolve("costs.csv"));

        assertThatThrownBy(() -> Files.createDirectories(file))
                .isInstanceOfSatisfying(
                        IOException.class,
                        failure -> assertThat(FileErrors.cause(failure)).isEqualTo(file + " is a file, not a folder"));
    }
}
