package hpcbudget.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.DemoSite;
import hpcbudget.tests.lab.JsonHttp;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the manual's recipes promise beyond their printed examples, on the demo's site. */
class RecipesTest {
    private static final String AT = " --at 2025-04-21T09:00:00Z";

    @TempDir
    private Path folder;

    private CliSandbox site;

    @BeforeEach
    void copyTheDemosSite() {
        site = DemoSite.copyTo(folder);
    }

    @Test
    void aBoostAndAnAdvanceEndByThemselves() {
        JsonNode before = site.json("status").get("groups");
        site.run("boost climate --budget 3000 --until 2025-04-21 --reason deadline" + AT)
                .output();
        JsonNode during = site.json("boost materials --advance 500 --until 2025-04-21 --reason deadline" + AT)
                .get("groups");
        JsonNode after = site.json("run --at 2025-04-22").get("groups");

        assertThat(Stream.of(before, during, after)
                        .map(groups -> JsonHttp.named(groups, "climate")
                                .get("coreLimit")
                                .asInt()))
                .containsExactly(82, 126, 82);
        assertThat(Stream.of(before, during, after)
                        .map(groups -> JsonHttp.named(groups, "materials")
                                .at("/paced/allowance")
                                .asInt()))
                .containsExactly(7285, 7785, 7371);
    }

    @Test
    void aScriptIsQuotedAsSbatchWouldReadIt() {
        site.write(
                "job.sh",
                "#!/bin/bash\n#SBATCH -N 2 --ntasks-per-node=4 -c2 # sixteen CPUs\n#SBATCH --time=1-12 -A climate\nsrun model\n#SBATCH -N 9\n");
        JsonNode quote = site.json("quote job.sh");

        assertThat(quote.get("serviceUnits").asInt()).isEqualTo(16 * 36);
        assertThat(quote.get("usd").decimalValue()).isEqualByComparingTo("81.216");
        assertThat(site.write("job.sh", "#!/bin/sh\n#SBATCH -t soon\n")
                        .run("quote job.sh")
                        .err())
                .contains("job.sh line 2: \"soon\" is not a time limit");
    }
}
