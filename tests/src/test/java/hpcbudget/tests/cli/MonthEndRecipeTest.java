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

/** Follows the manual's page on the month end from top to bottom: it saves each file, runs each command, and finds the lines that are shown. */
class MonthEndRecipeTest {
    private static final Pattern BLOCK = Pattern.compile("(?s)```(\\w+)\n(.*?)```");
    private static final String YAML =
            "budgets: budgets.csv\nfunds: funds.csv\ncorePrice: {usdPerWeek: 23.688}\ncosts: {file: costs.csv}\nusage: {file: jobs.txt}\n";

    @Test
    void everyCommandPrintsWhatTheManualShows(@TempDir Path folder) {
        CliSandbox site = new CliSandbox(folder, Map.of("SUDO_USER", "ops"))
                .write("hpcbudget.yaml", YAML)
                .write(
                        "costs.csv",
                        "date,group,cost\n2025-01-02,geo,400\n2025-01-02,bio,150\n2025-01-20,geo,300\n2025-01-20,bio,50\n2025-01-31,,25\n")
                .write("jobs.txt", """
                JobIDRaw|Account|User|State|Start|ElapsedRaw|AllocCPUS
                1|geo|ana|COMPLETED|2025-01-02T01:00:00|36000|10
                2|geo|ben|COMPLETED|2025-01-02T01:00:00|36000|30
                3|geo|ana|COMPLETED|2025-01-20T01:00:00|3600|1
                4|bio|cal|COMPLETED|2025-01-02T01:00:00|3600|1
                5|bio|cal|COMPLETED|2025-01-20T01:00:00|3600|1
                """);
        List<String> commands = new ArrayList<>();
        for (MatchResult block : BLOCK.matcher(Shell.read(Shell.ROOT.resolve("docs/month-end.md")))
                .results()
                .toList()) {
            String text = block.group(2);
            if (block.group(1).equals("yaml")) {
                site.write("hpcbudget.yaml", YAML + text);
            } else if (block.group(1).equals("csv")) {
                site.write(text.startsWith("fund,") ? "funds.csv" : "budgets.csv", text);
            } else {
                for (String step : text.substring(2).split("(?m)^\\$ ", -1)) {
                    List<String> lines = step.lines().toList();
                    String[] command = lines.get(0).split(" ", 2);
                    String printed = command[0].equals("cat")
                            ? Shell.read(folder.resolve(command[1]))
                            : site.run(command[1] + " --at 2025-02-05").output();
                    assertThat(printed).as(lines.get(0)).contains(String.join("\n", lines.subList(1, lines.size())));
                    commands.add(lines.get(0));
                }
            }
        }

        assertThat(commands).anyMatch(command -> command.contains("--close")).contains("cat journal.csv");
    }
}
