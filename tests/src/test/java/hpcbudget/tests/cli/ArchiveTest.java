package hpcbudget.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.tests.lab.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArchiveTest {
    @Test
    @Tag("slow")
    void theArchiveRunsTheDemoAndSynthesizesTheStackAnywhere(@TempDir Path folder) {
        String archive = Shell.run(Shell.ROOT, Map.of(), "", List.of("scripts/package", "--built"))
                .output();
        Map<String, String> environment = Map.of(
                "CDK_OUTDIR",
                folder.resolve("cdk.out").toString(),
                "CDK_CONTEXT_JSON",
                "{\"cluster\": \"lab\", \"sender\": \"hpc@example.org\"}");

        Shell.run(
                        folder,
                        environment,
                        "",
                        List.of(
                                "bash",
                                "-ec",
                                "tar xf " + archive
                                        + " && hpcbudget-*/hpcbudget demo && hpcbudget-*/infra-cdk/app && hpcbudget-*/hpcbudget completion | bash -n"))
                .output();

        assertThat(folder.resolve("demo/hpcbudget-data/report/index.html")).isNotEmptyFile();
        assertThat(folder.resolve("cdk.out/hpcbudget-lab.template.json"))
                .content()
                .contains("AWS::Lambda::Function", "AWS::CloudWatch::Dashboard");
    }
}
