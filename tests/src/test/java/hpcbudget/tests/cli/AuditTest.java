package hpcbudget.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.JsonHttp;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AuditTest {
    private static final String BUDGETS =
            "group,weeklyBudget,costCentre,from,until\nbio,700,OLD,2025-01-01,2025-01-15\nbio,%d,NEW,2025-01-16,\ngeo,,,,\n";
    private static final String FUNDS =
            "fund,group,amount,start,end,code\nnsf,geo,2000,2025-01-01,%s,NSF\nnih,geo,5000,2025-01-01,2025-12-31,NIH\n";

    private CliSandbox site;

    @BeforeEach
    void twoGroups(@TempDir Path folder) {
        site = new CliSandbox(folder, Map.of("SUDO_USER", "ops"))
                .write(
                        "hpcbudget.yaml",
                        "budgets: budgets.csv\nfunds: funds.csv\ncorePrice: {usdPerWeek: 23.688}\ncosts: {file: costs.csv}\nusage: {file: jobs.txt}\n")
                .write("budgets.csv", BUDGETS.formatted(700))
                .write("funds.csv", FUNDS.formatted("2025-06-30"))
                .write("costs.csv", "date,group,cost\n2025-01-02,geo,900\n2025-01-20,geo,100\n")
                .write("jobs.txt", """
        JobIDRaw|Account|User|State|Start|ElapsedRaw|AllocCPUS
        1|geo|ana|COMPLETED|2025-01-02T01:00:00|36000|1
        2|geo|ben|COMPLETED|2025-01-20T01:00:00|36000|99
        """);
        site.run("run --at 2025-02-05").output();
    }

    @Test
    void anEditOfASheetIsOneLineThatSaysFromWhatToWhat() {
        site.write("budgets.csv", BUDGETS.formatted(900))
                .write(
                        "funds.csv",
                        FUNDS.formatted("2025-09-30").replace(",NSF", ",").replaceAll("nih.*\n", ""))
                .run("run --at 2025-02-06");

        assertThat(since("2025-02-05"))
                .contains(
                        "the configuration: set budget of bio: $700.00 a week, observe, core-limit, account bio, cost centre OLD, from 2025-01-01, until 2025-01-15");
        assertThat(since("2025-02-06"))
                .containsExactly(
                        "the configuration: change budget of bio: amount from $700.00 a week to $900.00 a week",
                        "the configuration: change fund nsf of geo: end from 2025-06-30 to 2025-09-30; code from NSF to none",
                        "the configuration: drop fund nih of geo: $5,000.00, from 2025-01-01, until 2025-12-31, code NIH");
    }

    @Test
    void aCapNamesTheOneBeforeAndAJobsEntryNamesItsGroupAndDollars() {
        Stream.of(
                        "cap geo ben --usd 50 --from 2025-01-01 --at 2025-02-06T01:00:00Z",
                        "cap geo ben --usd 80 --from 2025-01-01 --at 2025-02-06T02:00:00Z",
                        "refund 1 --at 2025-02-06T03:00:00Z",
                        "move --job 2 --to nih --at 2025-02-06T04:00:00Z")
                .forEach(command -> site.run(command + " --reason why").output());

        assertThat(since("2025-02-06"))
                .containsExactly(
                        "ops: cap ben in geo at $50.00 from 2025-01-01",
                        "ops: cap ben in geo at $80.00 from 2025-01-01; it was $50.00 from 2025-01-01",
                        "ops: refund job 1: $900.00 to geo",
                        "ops: move job 2 to nih: $100.00 of geo");
    }

    private List<String> since(String day) {
        return JsonHttp.each(site.json("audit --from " + day).get("changes"))
                .map(change ->
                        change.get("by").asText() + ": " + change.get("what").asText())
                .toList();
    }
}
