package hpcbudget.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WarmUpTest {
    /** The launcher passes over a failure, which would only show as a slow start. */
    @Test
    void everyCommandSucceedsOnItsSite(@TempDir Path folder) throws IOException {
        WarmUp.main(new String[] {folder.toString()});

        assertThat(folder.resolve("hpcbudget-data/report/index.html")).isNotEmptyFile();
    }
}
