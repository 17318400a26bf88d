package hpcbudget.tests.portal;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.core.common.Money;
import hpcbudget.portal.signin.SignIn;
import hpcbudget.tests.lab.Mail;
import hpcbudget.tests.lab.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A group has one budget, one spend and one standing, whichever policy keeps it and wherever they are read. */
class SameFiguresTest {
    @TempDir
    private Path folder;

    private record Figures(String group, String headline, String budget, String spent, String left) {}

    @Test
    void mailStatusTheReportThePageAndTheApiAgree() throws IOException {
        try (PortalLab lab = new PortalLab(folder)) {
            lab.commands
                    .write("budgets.csv", """
     group,weeklyBudget,annualBudget,owner,policy
     geo,,,geo@example.org,
     cs101,,36500,cs101@example.org,paced
     biology,700,,biology@example.org,
     """)
                    .write("funds.csv", "fund,group,amount,start,end\nnih,geo,5000,2025-01-01,2025-12-31\n");
            lab.cycle().serveWithoutCycles(origin -> SignIn.NONE);
            lab.commands.run("report --out report.html").output();
            // The report adds up whole weeks of a weekly budget, so it has only the other two as they stand.
            assertThat(Shell.read(folder.resolve("report.html")))
                    .containsSubsequence("geo", "$5,000.00", "$360.80")
                    .containsSubsequence("cs101", "$36,500.00", "$53.60");

            for (Figures expected : List.of(
                    new Figures(
                            "geo",
                            "geo can run; $4,639.20 left until 31 Dec 2025",
                            "$5,000.00",
                            "$360.80",
                            "$4,639.20"),
                    new Figures(
                            "cs101",
                            "cs101 can run; $36,446.40 left until 31 Dec 2025",
                            "$36,500.00",
                            "$53.60",
                            "$36,446.40"),
                    new Figures(
                            "biology",
                            "it would run on 41 cores; $699.00 left until 16 Mar 2025",
                            "$700.00",
                            "$1.00",
                            "$699.00"))) {
                String group = expected.group();
                Map<String, String> media = Map.of(
                        "mail",
                                lab.commands.mail().stream()
                                        .filter(mail -> mail.to().startsWith(group))
                                        .map(Mail::text)
                                        .collect(joining()),
                        "status", lab.commands.run("status " + group).output(),
                        "the page", lab.session(group).get("/groups/" + group).body());
                media.forEach((medium, text) -> assertThat(text.replaceAll("\\s+", " "))
                        .as(group + " in " + medium)
                        .contains(expected.headline(), expected.budget(), expected.spent(), expected.left()));
                JsonNode summary = lab.token(group).read("/groups/" + group).get("summary");
                assertThat(summary.get("headline").asText()).contains(expected.headline());
                assertThat(Stream.of("budget", "spent", "left")
                                .map(field -> Money.of(summary.get("position")
                                                .get(field)
                                                .decimalValue())
                                        .toString()))
                        .containsExactly(expected.budget(), expected.spent(), expected.left());
                assertThat(lab.session("admin")
                                .get("/groups?groups.search=" + group)
                                .body())
                        .containsSubsequence(expected.budget(), expected.spent(), expected.left());
            }
        }
    }
}
