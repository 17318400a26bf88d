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
    void mailStatusHistoryTheReportThePageAndTheApiAgree() throws IOException {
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
            String report = Shell.read(folder.resolve("report.html"));
            assertThat(row(report, "geo")).containsSubsequence("$5,000.00", "$360.80", "$4,639.20");
            assertThat(row(report, "cs101")).containsSubsequence("$36,500.00", "$53.60");
            // For a weekly budget the report adds up the four whole weeks that history lists.
            assertThat(row(report, "biology")).containsSubsequence("$2,800.00", "$353.60", "41 cores");

            String weeks = lab.commands.run("history --spend").output();
            assertThat(total(weeks, "geo", "cost")).isEqualTo("$360.80");
            assertThat(total(weeks, "cs101", "cost")).isEqualTo("$53.60");
            assertThat(total(weeks, "biology", "cost")).isEqualTo("$353.60");
            assertThat(total(weeks, "biology", "weekBudget")).isEqualTo("$2,800.00");
            assertThat(weeks).contains("2025-03-03,biology,core-limit,53.60,700.00,");
            assertThat(lab.commands.run("history").output()).contains("2025-03-10,biology,53.60,700.00,41,41,");
            assertThat(media(lab, "biology"))
                    .allSatisfy((medium, text) -> assertThat(text.replaceAll("\\s+", " "))
                            .as(medium)
                            .contains("3 Mar to 9 Mar cost $53.60, within its budget of $700.00"));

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
                media(lab, group)
                        .forEach((medium, text) -> assertThat(text.replaceAll("\\s+", " "))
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

    private static Map<String, String> media(PortalLab lab, String group) {
        return Map.of(
                "mail",
                lab.commands.mail().stream()
                        .filter(mail -> mail.to().startsWith(group))
                        .map(Mail::text)
                        .collect(joining()),
                "status",
                lab.commands.run("status " + group).output(),
                "the page",
                lab.session(group).get("/groups/" + group).body());
    }

    private static String row(String report, String group) {
        return report.lines()
                .filter(line -> line.startsWith("<tr>") && line.contains("<b>" + group + "</b>"))
                .collect(joining());
    }

    private static String total(String csv, String group, String column) {
        List<List<String>> rows =
                csv.lines().map(line -> List.of(line.split(",", -1))).toList();
        int index = rows.get(0).indexOf(column);
        return Money.sum(rows.stream().filter(row -> row.contains(group)).map(row -> Money.of(row.get(index))))
                .toString();
    }
}
