package hpcbudget.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.common.Text;
import hpcbudget.tests.lab.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Unpacks the release's archives outside the checkout, and uses them there. */
@Tag("slow")
class ArchiveTest {
    private static List<String> archives;

    @TempDir
    private Path folder;

    @BeforeAll
    static void pack() {
        archives = Shell.run(Shell.ROOT, Map.of(), "", List.of("scripts/package", "--built"))
                .output()
                .lines()
                .toList();
    }

    @Test
    void theWholeArchiveSetsALimitRunsTheDemoAndSynthesizesTheStack() throws IOException {
        unpack("hpcbudget-\\d.*");

        assertThatACycleSetsALimit();
        bash("hpcbudget/hpcbudget demo && hpcbudget/infra-cdk/app && hpcbudget/hpcbudget completion | bash -n")
                .output();

        assertThat(folder.resolve("demo/hpcbudget-data/report/index.html")).isNotEmptyFile();
        assertThat(folder.resolve("cdk.out/hpcbudget-lab.template.json"))
                .content()
                .contains("AWS::Lambda::Function", "AWS::CloudWatch::Dashboard");
    }

    @Test
    void theCommandLineAloneSetsALimitAndStartsFromItsArchivedClassesEvenWhenMoved() throws IOException {
        unpack("hpcbudget-cli-.*");

        assertThatACycleSetsALimit();

        assertThat(folder.resolve("hpcbudget/infra-cdk")).doesNotExist();
        assertThat(
                        bash("mv hpcbudget moved && HPCBUDGET_JAVA_OPTIONS=-Xlog:class+load moved/hpcbudget status | grep 'StatusCommand source'")
                                .output())
                .contains("shared objects file");
        // Java 17 archives no class of a jar whose path has a space, so this one only starts more slowly.
        assertThat(bash("mv moved 'moved again' && 'moved again/hpcbudget' status")
                        .output())
                .contains("geo");
    }

    private void unpack(String name) {
        String archive = archives.stream()
                .filter(path -> Path.of(path).getFileName().toString().matches(name))
                .findFirst()
                .orElseThrow();
        bash("mkdir hpcbudget && tar xf " + Text.shellWord(archive) + " -C hpcbudget --strip-components 1")
                .output();
    }

    private void assertThatACycleSetsALimit() throws IOException {
        Files.writeString(
                folder.resolve("hpcbudget.yaml"),
                "{budgets: budgets.csv, corePrice: {usdPerWeek: 23.688}, costs: {file: costs.csv}}");
        Files.writeString(folder.resolve("budgets.csv"), "geo,1200\n");
        Files.writeString(folder.resolve("costs.csv"), "date,group,cost\n2025-03-04,geo,1500.50\n");

        bash("hpcbudget/hpcbudget run --at 2025-03-10").output();

        assertThat(bash("hpcbudget/hpcbudget status --json")
                        .json()
                        .at("/groups/0/coreLimit")
                        .asInt())
                .isEqualTo(39);
    }

    private Shell.Result bash(String script) {
        return Shell.run(
                folder,
                Map.of(
                        "CDK_OUTDIR",
                        folder.resolve("cdk.out").toString(),
                        "CDK_CONTEXT_JSON",
                        "{\"cluster\": \"lab\", \"sender\": \"hpc@example.org\"}"),
                "",
                List.of("bash", "-ec", script));
    }
}
