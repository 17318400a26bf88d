package hpcbudget.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.Shell;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InitTest {
    private static final String AT = " --at 2025-03-19T12:00:00Z";
    private static final String HEADER = "JobID|Account|User|State|Submit|Start|Elapsed|AllocTRES\n";
    // Two weeks in which geo used 48,000 core-hours and bio used 2.
    private static final String DUMP = HEADER + """
        1|geo|ana|COMPLETED|2025-03-03T09:00:00|2025-03-03T09:00:00|1-00:00:00|cpu=1000
        2|geo|raj|COMPLETED|2025-03-12T09:00:00|2025-03-12T09:00:00|1-00:00:00|cpu=1000
        2|geo|raj|COMPLETED|2025-03-12T09:00:00|2025-03-12T09:00:00|1-00:00:00|cpu=1000
        3|bio|ana|COMPLETED|2025-03-12T09:00:00|2025-03-12T09:00:00|01:00:00|cpu=2
        4|root|root|COMPLETED|2025-03-12T09:00:00|2025-03-12T09:00:00|01:00:00|cpu=2
        """;

    @TempDir
    Path folder;

    private CliSandbox site;

    @BeforeEach
    void open() {
        site = new CliSandbox(folder);
    }

    @Test
    void aSiteOfFilesRunsAtOnce() {
        site.run("init --files" + AT).output();

        JsonNode groups = site.json("run" + AT).get("groups");

        assertThat(groups)
                .extracting(
                        group -> group.get("name").asText(),
                        group -> group.get("coreLimit").asInt())
                .containsExactlyInAnyOrder(tuple("geo", 28), tuple("bio", 84));
        for (String command : List.of("status geo", "doctor", "report", "history")) {
            assertThat(site.run(command + AT).status()).as(command).isZero();
        }
    }

    @Test
    void theStarterForAStackNamesTheOtherTwo() {
        assertThat(site.run("init").output()).contains("config push", "init --files", "init --from");
        assertThat(site.run("run").err()).contains("--stack", "init --files");
    }

    @Test
    void aSheetThatIsThereIsKept() {
        site.write("budgets.csv", "chem,5\n").run("init --files").output();

        assertThat(folder.resolve("budgets.csv")).hasContent("chem,5");
    }

    @Test
    void aDumpGivesEachAccountItsAverageWeekAndItsUsers() {
        Shell.Result result = site.write("old jobs: #1.txt", DUMP)
                .run(List.of("init", "--from", "old jobs: #1.txt", "--at", "2025-03-19T12:00:00Z"));

        assertThat(result.output()).contains("2 groups over 2 weeks", "paced");
        assertThat(result.err()).contains("root");
        // 24,000 core-hours a week at $0.141 is $3,384. bio gets the price of one core.
        assertThat(folder.resolve("budgets.csv")).hasContent("group,weeklyBudget,owner\nbio,30,\ngeo,3390,");
        assertThat(folder.resolve("members.csv")).hasContent("user,group\nana,bio\nana,geo\nraj,geo");
        site.run("run" + AT).output();
        assertThat(site.json("status geo" + AT).at("/groups/0/paced/spent").asDouble())
                .isEqualTo(6768);
    }

    @Test
    void theDraftKeepsHowTheDumpIsRead() {
        site.write("jobs.txt", DUMP.substring(HEADER.length()));

        JsonNode drafted = site.json("init --from jobs.txt --usd-per-core-hour 0.05 --time-zone Asia/Tokyo --columns "
                + HEADER.strip().replace('|', ',') + AT);

        assertThat(drafted.at("/replay/policies")).hasSize(3);
        assertThat(Shell.read(folder.resolve("hpcbudget.yaml"))).contains("Asia/Tokyo");
        assertThat(site.json("run" + AT).at("/groups/1/paced/spent").asDouble()).isEqualTo(2400);
    }

    @Test
    void aDraftThatFailsWritesNothing() {
        site.write("cut.txt", DUMP + "sacct: error: Connection refused\n")
                .write("jobs.txt", DUMP)
                .write("members.csv", "mine");

        assertThat(site.run("init --from cut.txt").err()).contains("cut.txt line 7");
        assertThat(site.run("init --from jobs.txt").err()).contains("members.csv: it exists already");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("cut.txt", "jobs.txt", "members.csv");
    }

    @Test
    void theDraftsOwnPriceServesItsReserve() {
        site.write("jobs.txt", DUMP).run("init --from jobs.txt" + AT).output();

        Shell.Result run = site.run("run" + AT);

        assertThat(run.output() + run.err()).doesNotContain("has no price");
    }

    @Test
    void aPathThroughAFileAndAWordForANumberAreExplained() {
        site.write("notes.txt", "mine");

        assertThat(site.run("init --files --config notes.txt/y.yaml").err())
                .contains("notes.txt is a file, not a folder")
                .doesNotContain("Exception");
        assertThat(site.run("token a@example.org --days x").err()).contains("\"x\" is not a whole number");
    }
}
