package hpcbudget.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.JsonHttp;
import hpcbudget.tests.lab.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands of the manual's recipes, in order, on the demo's site. */
class RecipesTest {
    private static final String AT = " --at 2025-04-21T09:00:00Z";

    @TempDir
    private Path folder;

    private CliSandbox site;

    @BeforeEach
    void makeTheDemosSite() {
        site = new CliSandbox(folder);
        site.run("demo --out .").output();
        site.write(
                        "control.csv",
                        "date, BU1, BU1 cost\n2025-02-16 23:59:00, climate, 1500, 1000, 28, astro, 10, 2000, 84\n")
                .write("new.yaml", "store: {sqlite: new.db, folder: new-data}\n");
        site.write(
                "job.sh",
                "#!/bin/bash\n#SBATCH -N 2 --ntasks-per-node=4 -c2 # sixteen CPUs\n#SBATCH --time=1-12 -A climate\nsrun model\n#SBATCH -N 9\n");
    }

    @Test
    void everyCommandInTheRecipesSucceedsAndIsOnTheRecord() {
        List<String> commands = Shell.read(Shell.ROOT.resolve("docs/recipes.md"))
                .lines()
                .filter(line -> line.startsWith("hpcbudget "))
                .map(line -> line.substring("hpcbudget ".length()).split(" +#", 2)[0])
                .toList();

        assertThat(commands)
                .hasSizeGreaterThan(8)
                .allSatisfy(
                        command -> assertThat(site.run(command + AT).output()).isNotEmpty());
        assertThat(site.run("history --wide --config new.yaml").output())
                .startsWith("2025-02-17,climate,1500.00,1000.00,28,astro,10.00,2000.00,84\n2025-03-03,");
        assertThat(site.run("audit").output())
                .containsSubsequence(
                        "set budget of astro",
                        "boost climate to $3,000.00",
                        "freeze astro",
                        "runaway",
                        "resume enforcing");
    }

    @Test
    void theManualListsEveryCommand() {
        String manual = Shell.read(Shell.ROOT.resolve("docs/commands.md"));

        assertThat(Pattern.compile("(?m)^  ([a-z]+)  ")
                        .matcher(site.run("--help").output())
                        .results()
                        .map(line -> line.group(1)))
                .contains("demo", "completion")
                .allSatisfy(command -> assertThat(manual).containsPattern("`" + command + "[ `]"));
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
        JsonNode quote = site.json("quote job.sh");

        assertThat(quote.get("serviceUnits").asInt()).isEqualTo(16 * 36);
        assertThat(quote.get("usd").decimalValue()).isEqualByComparingTo("81.216");
        assertThat(site.write("job.sh", "#!/bin/sh\n#SBATCH -t soon\n")
                        .run("quote job.sh")
                        .err())
                .contains("job.sh line 2: \"soon\" is not a time limit");
    }
}
