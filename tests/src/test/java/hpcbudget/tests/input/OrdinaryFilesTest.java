package hpcbudget.tests.input;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples of the manual's page on files, through the command line. */
class OrdinaryFilesTest {
    private static final String RUN = "run --dry-run --at 2025-03-10";
    private static final List<String> EXAMPLES = Pattern.compile("(?s)```csv\n(.*?)```")
            .matcher(Shell.read(Shell.ROOT.resolve("docs/files.md")))
            .results()
            .map(block -> block.group(1))
            .toList();

    private CliSandbox site;

    @BeforeEach
    void start(@TempDir Path folder) {
        site = new CliSandbox(folder)
                .write(
                        "hpcbudget.yaml",
                        "budgets: budgets.csv\ncorePrice: {usdPerWeek: 23.688}\ncosts: {file: costs.csv}\n")
                .write("budgets.csv", example("Project,"));
    }

    @Test
    void aSheetFromFinanceAndADownloadFromCostExplorerGiveLimits() {
        JsonNode status = site.write("costs.csv", example("No tag key")).json(RUN);

        assertThat(status.get("groups").findValuesAsText("coreLimit")).containsExactlyInAnyOrder("39", "76");
        assertThat(status.get("unattributed").asDouble()).isEqualTo(12.5);
    }

    @Test
    void downloadsThatOverlapCountOnceAndAreNamed() {
        site.write("costs.csv", example("No tag key").repeat(2));

        assertThat(site.json(RUN).get("groups").findValuesAsText("coreLimit")).containsExactlyInAnyOrder("39", "76");
        assertThat(site.run(RUN).err()).contains("two downloads overlap on 2025-03-04, 2025-03-05");
    }

    private static String example(String text) {
        return EXAMPLES.stream()
                .filter(example -> example.contains(text))
                .findFirst()
                .orElseThrow();
    }
}
