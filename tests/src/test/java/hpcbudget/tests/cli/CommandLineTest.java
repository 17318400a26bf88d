package hpcbudget.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.JsonHttp;
import hpcbudget.tests.lab.Mail;
import hpcbudget.tests.lab.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands, on a site with neither AWS nor Slurm. */
class CommandLineTest {
    @TempDir
    private Path folder;

    private CliSandbox site;

    @BeforeEach
    void configure() {
        site = new CliSandbox(folder)
                .write("hpcbudget.yaml", """
                budgets: budgets.csv
                corePrice: {usdPerWeek: 10}
                costs: {file: costs.csv}
                mail: {from: hpc@example.org, admin: admin@example.org, ownersWhileObserving: true}
                """)
                .write("budgets.csv", "group,weeklyBudget,owner\ngeo,700,lee@example.org\nbio,1400,lee@example.org\n")
                .write("costs.csv", "date,group,cost\n2025-03-04,geo,90\n2025-03-04,bio,2800\n");
    }

    @Test
    void anOwnerGetsOneLetterAWeekForAllTheirGroupsWithTheOverspentFirst() {
        site.run("run --at 2025-03-10").output();
        site.run("run --at 2025-03-13").output();

        assertThat(toOwner()).singleElement().satisfies(mail -> {
            assertThat(mail.subject()).startsWith("Over budget: bio can run").endsWith("(and 1 other group)");
            assertThat(mail.text())
                    .containsSubsequence(
                            "bio",
                            "[##########!!!!!!!!!!] $2,800.00 of $1,400.00",
                            "= 70 cores",
                            "not applied to your jobs",
                            "geo");
        });
    }

    @Test
    void historyKeepsEveryRevisionAndShowsTheLast() {
        site.run("run --at 2025-03-10").output();
        site.write("budgets.csv", "geo,700\nbio,2800\n")
                .run("run --at 2025-03-11")
                .output();

        assertThat(site.run("history --wide").output())
                .isEqualTo("2025-03-10,geo,90.00,700.00,70,bio,2800.00,2800.00,280");
        assertThat(site.run("history --revisions").output().lines()).hasSize(4);
        assertThat(folder.resolve("hpcbudget-data/history/decisions/2025-03-10.csv"))
                .hasContent(site.run("history --revisions").out());
    }

    @Test
    void statusRepeatsWhatTheLastRunFound() {
        assertThat(site.json("run --at 2025-03-10")).isEqualTo(site.json("status"));
        assertThat(site.run("status BIO").output()).contains("buys 140 cores").doesNotContain("geo");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "run --at 2199-01-01|in the future",
                "run --at yesterday|is not a time",
                "run --config none.yaml|no such file",
                "rnu|Unmatched argument",
                "init|exists already",
                "demo --out .|has other files"
            })
    void badInputExitsWithTwoAndChangesNothing(String command, String message) {
        Shell.Result result = site.run(command);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message);
        assertThat(folder.toFile().list()).hasSize(3);
    }

    @Test
    void theDemoRunsFromAnyFolderAndAgainInTheSamePlace() {
        List<String> demo = List.of(Shell.ROOT.resolve("hpcbudget").toString(), "demo", "--json");
        JsonNode first = JsonHttp.parse(Shell.run(folder, Map.of(), "", demo).output());

        assertThat(site.json("demo").get("status")).isEqualTo(first.get("status"));
        assertThat(new CliSandbox(folder.resolve("demo")).mail())
                .hasSize(first.get("mails").asInt())
                .anyMatch(mail -> mail.subject().startsWith("Over budget"));
        assertThat(folder.resolve("demo/hpcbudget-data/history/weekly/2025.csv"))
                .content()
                .contains("2025-04-21,climate");
    }

    private List<Mail> toOwner() {
        return site.mail().stream()
                .filter(mail -> mail.to().equals("lee@example.org"))
                .toList();
    }
}
