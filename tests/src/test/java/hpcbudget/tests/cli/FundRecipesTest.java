package hpcbudget.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.Shell;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the manual's page on funds from top to bottom: it saves each file, runs each command, and finds the lines that are shown. */
class FundRecipesTest {
    private static final Pattern BLOCK = Pattern.compile("(?s)```(\\w+)\n(.*?)```");

    @Test
    void everyRecipePrintsWhatTheManualShows(@TempDir Path folder) {
        CliSandbox site = new CliSandbox(folder, Map.of("SUDO_USER", "ops"))
                .write("costs.csv", "date,group,cost\n2025-01-02,geo,400\n2025-01-20,geo,300\n2025-01-21,cs101,40\n")
                .write("jobs.txt", """
                JobIDRaw|Account|User|State|Start|ElapsedRaw|AllocCPUS
                1|geo|ana|COMPLETED|2025-01-02T01:00:00|36000|10
                2|geo|ben|COMPLETED|2025-01-02T01:00:00|36000|30
                3|cs101|cal|COMPLETED|2025-01-21T01:00:00|3600|10
                4|cs101|dev|COMPLETED|2025-01-21T01:00:00|3600|30
                """);
        List<String> commands = new ArrayList<>();
        for (MatchResult block : BLOCK.matcher(Shell.read(Shell.ROOT.resolve("docs/funds.md")))
                .results()
                .toList()) {
            String text = block.group(2);
            if (block.group(1).equals("yaml")) {
                site.write(
                        "hpcbudget.yaml",
                        text + "corePrice: {usdPerWeek: 23.688}\ncosts: {file: costs.csv}\nusage: {file: jobs.txt}\n");
            } else if (block.group(1).equals("csv")) {
                site.write(text.startsWith("fund,") ? "funds.csv" : "budgets.csv", text);
            } else if (block.group(1).equals("console")) {
                for (String step : text.substring("$ hpcbudget ".length()).split("(?m)^\\$ hpcbudget ", -1)) {
                    List<String> lines = step.lines().toList();
                    commands.add(lines.get(0).split(" ", -1)[0]);
                    assertThat(site.run(lines.get(0) + " --at 2025-02-05").output())
                            .as(lines.get(0))
                            .contains(String.join("\n", lines.subList(1, lines.size())));
                }
            }
        }

        assertThat(commands).contains("funds", "move", "statement", "cap");
    }
}
