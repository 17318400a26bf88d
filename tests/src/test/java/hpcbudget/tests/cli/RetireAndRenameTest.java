package hpcbudget.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetireAndRenameTest {
    private static final String YAML = """
        budgets: budgets.csv
        corePrice: {usdPerWeek: 23.688}
        costs: {file: costs.csv}
        usage: {file: jobs.txt}
        """;
    private static final String COSTS = "date,group,cost\n2025-01-02,geo,900\n2025-01-20,geo,100\n2025-01-31,,5\n";

    private CliSandbox site;

    @BeforeEach
    void aGroupWithTwoUsers(@TempDir Path folder) {
        site = new CliSandbox(folder, Map.of("SUDO_USER", "ops"))
                .write("hpcbudget.yaml", YAML + "funds: funds.csv\n")
                .write("costs.csv", COSTS)
                .write("jobs.txt", """
        JobIDRaw|Account|User|State|Start|ElapsedRaw|AllocCPUS
        1|geo|ana|COMPLETED|2025-01-02T01:00:00|36000|1
        2|geo|ben|COMPLETED|2025-01-20T01:00:00|36000|99
        """);
        call("geo", "geo");
    }

    @Test
    void aRenamedGroupKeepsItsBillEntriesAndCapsAndItsClosedMonthNeedsNoAdjustment() {
        run(
                "run --at 2025-02-05",
                "adjust geo 500 --fund nsf --reason gift --at 2025-02-05",
                "move --job 2 --to nih --reason wrong --at 2025-02-05",
                "cap geo ben --usd 130 --from 2025-01-01 --reason thesis --at 2025-02-05",
                "chargeback --month 2025-01 --close --at 2025-02-05");
        JsonNode before = group("2025-02-06");
        assertThat(before.get("available").asInt()).isEqualTo(2000 + 5000 + 500 - 1000);

        for (String step : List.of("earth 2025-02-07", "terra 2025-04-10", "geo 2025-04-11")) {
            String[] nameAndDay = step.split(" ", -1);
            call(nameAndDay[0], "geo");
            assertThat(site.json("chargeback --month 2025-02 --at " + nameAndDay[1])
                            .get("lines"))
                    .isEmpty();
            JsonNode after = group(nameAndDay[1]);
            assertThat(after.get("name").asText()).isEqualTo(nameAndDay[0]);
            assertThat(List.of("available", "funds", "users"))
                    .allSatisfy(field -> assertThat(after.get(field)).isEqualTo(before.get(field)));
        }
        assertThat(site.run("audit").output())
                .containsSubsequence("rename geo to earth", "rename earth to terra", "rename terra to geo")
                .doesNotContain("drop ");
    }

    @Test
    void theBillCountsUnderBothNamesAndANewGroupWithTheOldNameHasNoneOfTheEntries() {
        run("run --at 2025-02-05", "adjust geo 500 --fund nsf --reason gift --at 2025-02-05");
        call("earth", "geo");
        site.write("costs.csv", COSTS + "2025-02-06,geo,7\n2025-02-06,earth,3\n");
        assertThat(group("2025-02-10").get("available").asInt()).isEqualTo(7500 - 1010);

        site.write("budgets.csv", "group,weeklyBudget,account\nearth,,geo\ngeo,,other\n")
                .write("funds.csv", funds("earth") + "nsf,geo,9000,2025-01-01,2025-06-30,NEW\n");
        Shell.Result reused = site.run("run --at 2025-02-11");
        assertThat(reused.err()).contains("geo was the name of earth");
        assertThat(site.run("statement geo").output()).doesNotContain("gift");
        assertThat(site.run("statement earth").output()).contains("gift");
    }

    @Test
    void aRenamedAllocationKeepsTheTermsOfEachDay() {
        String yaml =
                "usage: {file: jobs.txt}\nallocations: [{group: %s, account: geo, cores: %d, start: 2025-01-01, end: 2025-12-31}]\n";
        site.write("hpcbudget.yaml", yaml.formatted("geo", 10));
        run("run --at 2025-01-05", "adjust geo -3000 --reason correction --at 2025-01-05");
        site.write("hpcbudget.yaml", yaml.formatted("geo", 20));
        run("run --at 2025-01-25");
        JsonNode before = site.json("statement geo").get("lines");

        site.write("hpcbudget.yaml", yaml.formatted("earth", 20));
        run("run --at 2025-01-25T01:00:00Z");

        assertThat(site.json("statement earth").get("lines")).isNotEmpty().isEqualTo(before);
    }

    @Test
    void aRetiredGroupStaysBlockedAndKeepsItsHistory() {
        run("run --at 2025-02-05");

        assertThat(site.run("retire geo --reason closed --at 2025-02-06").output())
                .isEqualTo(site.run("statement geo").output())
                .contains("Balance: $6,000.00");

        assertThat(List.of("unfreeze geo", "freeze geo"))
                .allSatisfy(order -> assertThat(site.run(order + " --reason again --at 2025-02-07")
                                .err())
                        .contains("geo was retired by ops on 2025-02-06"));
        assertThat(site.run("retire geo --at 2025-02-07").err()).contains("geo is already retired");
        assertThat(site.run("status geo").output()).contains("Retired by ops on 2025-02-06 (closed)");
        assertThat(site.run("audit").output()).containsOnlyOnce("retire geo");
        call("earth", "geo");
        assertThat(group("2025-02-08").get("frozen").asBoolean()).isTrue();
        assertThat(site.json("chargeback --month 2025-01 --at 2025-02-08")
                        .at("/codes/0/usd")
                        .asInt())
                .isEqualTo(1000);
    }

    private void call(String name, String account) {
        site.write("budgets.csv", "group,weeklyBudget,account\n" + name + ",," + account + "\n")
                .write("funds.csv", funds(name));
    }

    private static String funds(String group) {
        return "fund,group,amount,start,end,code\nnsf,%1$s,2000,2025-01-01,2025-06-30,NSF\nnih,%1$s,5000,2025-01-01,2025-12-31,NIH\n"
                .formatted(group);
    }

    private JsonNode group(String day) {
        return site.json("run --at " + day).at("/groups/0");
    }

    private void run(String... commands) {
        Stream.of(commands).forEach(command -> site.run(command).output());
    }
}
