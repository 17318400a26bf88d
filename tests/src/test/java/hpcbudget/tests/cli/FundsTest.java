package hpcbudget.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.JsonHttp;
import hpcbudget.tests.lab.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Funds from the command line, on a site with no cluster. Ana costs $100 and Ben $300 on 2 January, and Ana $300 on the 20th. */
class FundsTest {
    private static final String CONFIGURATION = """
            budgets: budgets.csv
            funds: funds.csv
            corePrice: {usdPerWeek: 23.688}
            costs: {file: costs.csv}
            usage: {file: jobs.txt}
            """;
    private static final String JOBS = """
            JobIDRaw|Account|User|Partition|State|Start|ElapsedRaw|AllocCPUS
            1|geo|ana|cpu|COMPLETED|2025-01-02T01:00:00|36000|10
            2|geo|ben|gpu|COMPLETED|2025-01-02T01:00:00|36000|30
            3|geo|ana|cpu|COMPLETED|2025-01-20T01:00:00|3600|1
            """;
    private static final String AT = " --at 2025-02-05";

    @TempDir
    private Path folder;

    private CliSandbox site;

    @BeforeEach
    void configure() {
        site = new CliSandbox(folder, Map.of("SUDO_USER", "ops"))
                .write("hpcbudget.yaml", CONFIGURATION)
                .write("budgets.csv", "group,weeklyBudget,owner\ngeo,,pi@example.org\n")
                .write("costs.csv", "date,group,cost\n2025-01-02,geo,400\n2025-01-20,geo,300\n")
                .write("jobs.txt", JOBS);
        funds("code", "nih,geo,5000,2025-01-01,2025-12-31,NIH-222", "nsf,geo,1000,2025-01-01,2025-01-31,NSF-111");
    }

    @Test
    void theFundThatEndsFirstPaysFirstAndWhatItKeepsLapses() {
        assertThat(spent("2025-01-31")).containsExactly(entry("nsf", 700), entry("nih", 0));
        assertThat(run("2025-01-31").get("available").asInt()).isEqualTo(5300);
        assertThat(run("2025-02-01").get("available").asInt()).isEqualTo(5000);

        assertThat(site.run("statement geo --csv").output().lines())
                .containsExactly(
                        "Date,Kind,Fund,Code,User,Amount,Balance,Note",
                        "2025-01-01,grant,nsf,NSF-111,,1000.00,1000.00,until 2025-01-31",
                        "2025-01-01,grant,nih,NIH-222,,5000.00,5000.00,until 2025-12-31",
                        "2025-01-02,spend,nsf,NSF-111,,-400.00,600.00,",
                        "2025-01-20,spend,nsf,NSF-111,,-300.00,300.00,",
                        "2025-02-01,lapse,nsf,NSF-111,,-300.00,0.00,unspent on 2025-01-31");
    }

    @Test
    void anExtensionBringsBackWhatHadLapsed() {
        run("2025-02-05");
        funds("code", "nsf,geo,1000,2025-01-01,2025-06-30,NSF-111");

        assertThat(run("2025-02-06").get("available").asInt()).isEqualTo(300);
    }

    @Test
    void aFundPaysOnlyForItsUsersAndPartitionsAndTheNarrowerPaysFirst() {
        funds(
                "users,partitions",
                "all,geo,5000,2025-01-01,2025-12-31,,",
                "anas,geo,250,2025-01-01,2025-12-31,ana,",
                "gpus,geo,900,2025-01-01,2025-12-31,,gpu");

        assertThat(spent("2025-02-05")).containsOnly(entry("anas", 250), entry("gpus", 300), entry("all", 150));
    }

    @Test
    void aDumpThatCorrectsAJobsUserMovesItsCost() {
        funds("users", "all,geo,5000,2025-01-01,2025-12-31,", "anas,geo,900,2025-01-01,2025-12-31,ana");
        assertThat(spent("2025-02-05")).containsOnly(entry("anas", 400), entry("all", 300));
        site.write("jobs.txt", JOBS.replace("|ben|", "|ana|"));

        assertThat(spent("2025-02-06")).containsOnly(entry("anas", 700), entry("all", 0));
    }

    @Test
    void aJobUnderAFundsAccountIsPaidByThatFundAlone() {
        funds("account", "nih,geo,200,2025-01-01,2025-12-31,geo-nih", "nsf,geo,1000,2025-01-01,2025-06-30,");
        site.write("jobs.txt", JOBS.replace("2|geo|", "2|geo-nih|"));

        assertThat(spent("2025-02-05")).containsOnly(entry("nsf", 400), entry("nih", 200));
        assertThat(run("2025-02-05").get("unfunded").asInt()).isEqualTo(100);
    }

    @Test
    void aPacedBudgetIsOneMoreFund() {
        site.write(
                        "hpcbudget.yaml",
                        CONFIGURATION + "policy: paced\npaced: {start: 2025-01-01, end: 2025-12-31, leadDays: 0}\n")
                .write("budgets.csv", "group,annualBudget\ngeo,3650\n");
        funds("code", "nsf,geo,500,2025-01-01,2025-01-31,");

        assertThat(spent("2025-01-31")).containsExactly(entry("nsf", 500), entry("budget", 200));
        assertThat(run("2025-01-31").get("available").asInt()).isEqualTo(310 - 200);
    }

    @Test
    void aDayWhoseBillHasNotComeIsEstimatedFromItsJobs() {
        site.write("costs.csv", "date,group,cost\n2025-01-02,geo,400\n");

        assertThat(spent("2025-01-20T12:00:00Z")).containsEntry("nsf", 401);
        assertThat(site.run("statement geo --csv").output())
                .contains("2025-01-20,spend,nsf,NSF-111,,-1.00,599.00,estimated");
    }

    @Test
    void aMeteredDayIsSharedByWhatEachUsersMachinesCost() {
        site.write("hpcbudget.yaml", CONFIGURATION + "machines: {file: machines.csv}\n")
                .write("jobs.txt", """
            JobIDRaw|Account|User|NodeList|State|Start|ElapsedRaw|AllocCPUS
            1|geo|ana|big|COMPLETED|2025-01-02T01:00:00|36000|8
            2|geo|ben|small|COMPLETED|2025-01-02T01:00:00|36000|8
            """)
                .write("machines.csv", """
            instance,node,cpus,usdPerHour,start,end
            i-1,big,8,36,2025-01-02T01:00:00Z,2025-01-02T11:00:00Z
            i-2,small,8,4,2025-01-02T01:00:00Z,2025-01-02T11:00:00Z
            """);

        assertThat(run("2025-01-10").get("users").findValuesAsText("spent")).containsExactly("360", "40");
        assertThat(site.run("move --job 2 --to nih --reason mistake --at 2025-01-10")
                        .output())
                .contains("$40.00");
    }

    @Test
    void costBetweenFundsStaysUnfundedUntilItIsMoved() {
        funds("code", "old,geo,1000,2025-01-01,2025-01-10,", "next,geo,2000,2025-02-01,2025-12-31,");
        assertThat(run("2025-02-05").get("unfunded").asInt()).isEqualTo(300);

        assertThat(site.run("move --job 3 --to next --reason gap" + AT).err())
                .contains("next is not open on 2025-01-20");
        site.run("move --from unfunded --to next --usd 300 --on 2025-02-01 --reason gap" + AT)
                .output();

        assertThat(run("2025-02-05").get("unfunded").asInt()).isZero();
        assertThat(spent("2025-02-05")).containsOnly(entry("old", 400), entry("next", 300));
    }

    @Test
    void aJobIsMovedOnceAndARefundThenComesBackToItsNewFund() {
        run("2025-02-05");
        site.run("move --job 1 --to nih --reason mistake --id m1" + AT).output();

        assertThat(site.run("move --job 1 --to nih --reason mistake --id m1" + AT)
                        .output())
                .startsWith("Already recorded");
        assertThat(site.run("move --job 1 --to nih --reason again" + AT).err()).contains("was moved to nih by ops");
        assertThat(spent("2025-02-05")).containsOnly(entry("nsf", 600), entry("nih", 100));

        site.run("refund 1 --reason outage" + AT).output();
        assertThat(spent("2025-02-05")).containsOnly(entry("nsf", 600), entry("nih", 0));
        assertThat(site.run("statement geo --fund nih --csv").output().lines())
                .endsWith(
                        "2025-01-02,move,nih,NIH-222,ana,-100.00,4900.00,\"move job 1 to nih, by ops at 2025-02-05T00:00:00Z: mistake\"",
                        "2025-01-02,refund,nih,NIH-222,ana,100.00,5000.00,\"refund job 1, by ops at 2025-02-05T00:00:00Z: outage\"");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "move --job 9 --to nih|no job 9",
                "move --job 1 --to doe|no fund \"doe\"; it has nsf, small, nih",
                "move --job 1 --to nsf|pays for it already",
                "move --job 2 --to small|small has $250.00 too little",
                "move --job 1 --to nih --usd 5|either a job",
                "move --from nsf --to nih --usd 500 --on 2025-01-10|had only $400.00",
                "move --from unfunded --to nih --usd 5 --on 2025-01-10|had only $0.00",
                "move --from nsf --to nih --usd 5 --on 2025-03-01|after the last cycle",
                "move --from nsf --to nsf --usd 5 --on 2025-01-10|two different",
                "cap geo a;b --usd 5|cannot be a user",
                "cap gea ben --usd 5|did you mean geo",
                "cap geo ben|either --usd"
            })
    void aChangeThatCannotBeMadeIsRefusedAndLeavesNoTrace(String command, String message) {
        funds(
                "code",
                "nih,geo,5000,2025-01-01,2025-12-31,",
                "nsf,geo,1000,2025-01-01,2025-01-31,",
                "small,geo,50,2025-01-01,2025-06-30,");
        JsonNode before = run("2025-02-05");

        Shell.Result result = site.run(command + " --reason test" + AT);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message);
        assertThat(run("2025-02-05")).isEqualTo(before);
    }

    @Test
    void aStudentHasTheSmallerOfTheirPartAndTheirCap() {
        funds("perUser", "spring,geo,3000,2025-01-01,2025-05-01,450");
        assertThat(run("2025-01-25").get("users")).isEqualTo(JsonHttp.parse("""
            [{"name": "ana", "spent": 400, "available": 50}, {"name": "ben", "spent": 300, "available": 150}]"""));

        site.run("cap geo ana --usd 320 --from 2025-01-10 --reason thesis" + AT).output();
        assertThat(run("2025-02-05").at("/users/0/available").asInt()).isEqualTo(20);
        assertThat(site.run("cap geo ana --usd 320 --reason thesis" + AT).output())
                .startsWith("There is no need");

        site.run("cap geo ana --lift --reason done" + AT).output();
        assertThat(run("2025-02-05").at("/users/0/available").asInt()).isEqualTo(50);
        assertThat(site.run("statement geo --user ana").output())
                .contains("ana in geo")
                .endsWith("Spent: $400.00.");
    }

    @Test
    void aUserWhoIsTypedWithACapitalIsTheSameUser() {
        funds("users", "spring,geo,3000,2025-01-01,2025-05-01,Ana BEN");
        run("2025-01-25");
        site.run("cap geo Ana --usd 420 --from 2025-01-01 --reason thesis" + AT).output();

        JsonNode geo = run("2025-02-05");

        assertThat(geo.get("unfunded").asInt()).isZero();
        assertThat(geo.get("users").findValuesAsText("name")).containsExactly("ana", "ben");
        assertThat(geo.at("/users/0/available").asInt()).isEqualTo(20);
    }

    @Test
    void aCapTakesThePlaceOfAStudentsPartAndWhatWasPaidUnderItStaysPaid() {
        funds("perUser", "spring,geo,3000,2025-01-01,2025-05-01,350");
        assertThat(run("2025-01-25").get("unfunded").asInt()).isEqualTo(50);

        site.run("cap geo ana --usd 500 --from 2025-01-01 --reason project" + AT)
                .output();
        assertThat(run("2025-02-05").at("/users/0/available").asInt()).isEqualTo(100);

        site.run("cap geo ana --lift --reason done" + AT).output();
        JsonNode geo = run("2025-02-05");
        assertThat(geo.at("/users/0/available").asInt()).isZero();
        assertThat(geo.get("unfunded").asInt()).isZero();
    }

    @Test
    void anAdjustmentGoesToTheOpenFundThatItNames() {
        funds(
                "code",
                "nih,geo,5000,2025-01-01,2025-12-31,",
                "doe,geo,1000,2025-01-01,2025-06-30,",
                "nsf,geo,1000,2025-01-01,2025-01-31,");

        site.run("adjust geo 250 --fund NIH --reason supplement" + AT).output();

        assertThat(run("2025-02-05").get("funds").findValuesAsText("amount")).containsExactly("1000", "1000", "5250");
        assertThat(site.run("adjust geo 250 --fund nsf --reason late" + AT).err())
                .contains("no fund \"nsf\" that is open today; it has doe, nih");
    }

    @Test
    void withAReserveJobsMayRunOnlyForAsLongAsMoneyLasts() {
        site.write(
                        "hpcbudget.yaml",
                        CONFIGURATION
                                + "paced: {reserve: true}\nrates: {unitsPerNodeHour: 48, nodeTypes: [{name: all, partitions: [cpu, gpu], cpus: 48, usdPerHour: 4.80}]}\n")
                .write("jobs.txt", """
            JobIDRaw|Account|User|Partition|State|Start|ElapsedRaw|AllocTRES
            1|geo|ana|cpu|COMPLETED|2025-01-02T01:00:00|36000|cpu=10,node=1
            """);

        assertThat(run("2025-01-22").at("/admits/maxWallMinutes").asInt()).isEqualTo(10 * 1440);
        assertThat(run("2025-01-30").at("/admits/maxWallMinutes").asInt()).isEqualTo(336 * 1440);
        assertThat(run("2026-01-01").at("/admits/nodes").asText()).isEqualTo("0");
    }

    @Test
    void aGroupWithAWeeklyBudgetHasCapsAndAStatementToo() {
        site.write("hpcbudget.yaml", CONFIGURATION.replace("funds: funds.csv\n", ""))
                .write("budgets.csv", "group,weeklyBudget,costCentre\ngeo,700,CC1\n");
        site.run("cap geo ben --usd 500 --from 2025-01-01 --reason thesis" + AT).output();

        assertThat(run("2025-09-01").at("/users/1/available").asInt()).isEqualTo(200);
        assertThat(site.run("statement geo --from 2025-01-20 --to 2025-01-26 --csv")
                        .output())
                .contains("2025-01-20,grant,budget,CC1,,700.00,", "2025-01-20,spend,budget,CC1,,-300.00,");
    }

    @Test
    void anAllocationsStatementIsInDollarsOnlyIfAsked() {
        site.write(
                        "hpcbudget.yaml",
                        CONFIGURATION + "allocations: [{group: bio, cores: 10, start: 2025-01-01, end: 2025-12-31}]\n")
                .write("costs.csv", "date,group,cost\n2025-01-02,geo,400\n2025-01-03,bio,70\n");
        run("2025-02-05");

        assertThat(site.run("statement bio --csv").output()).contains("2025-01-01,opening,14400,");
        assertThat(site.run("statement bio").output()).startsWith("Statement of bio in core-hours.");
        assertThat(site.run("statement bio --unit usd --csv").output())
                .contains("2025-01-03,spend,allocation,,,-70.00,-70.00,");
    }

    @Test
    void aStatementFromADayOpensWithEachBalanceAndItsWorkbookHasTheSameLines() throws IOException {
        run("2025-02-05");
        site.run("statement geo --from 2025-01-10 --to 2025-01-31 --out geo.xlsx")
                .output();

        try (ReadableWorkbook workbook =
                new ReadableWorkbook(folder.resolve("geo.xlsx").toFile())) {
            assertThat(workbook.getFirstSheet().read().stream()
                            .filter(row -> row.getRowNum() > 3)
                            .map(row -> row.getCellText(1) + " " + row.getCellText(2) + " "
                                    + row.getCell(5).asNumber().intValue()))
                    .containsExactly("opening nsf 600", "opening nih 5000", "spend nsf -300");
        }
    }

    @Test
    void ownersHearTwiceBeforeMoneyLapses() {
        site.write("hpcbudget.yaml", CONFIGURATION + "mail: {from: hpc@example.org, admin: admin@example.org}\n");
        funds("code", "nsf,geo,1310,2025-01-01,2025-04-30,");
        List<Long> heard = new ArrayList<>();
        for (String day : List.of("02-28", "03-01", "03-02", "04-15", "04-16", "04-17")) {
            run("2025-" + day);
            heard.add(site.mail().stream()
                    .filter(mail -> mail.subject().contains("$610.00 of geo's fund nsf lapses after 30 Apr 2025"))
                    .count());
        }

        assertThat(heard.get(0)).isZero();
        assertThat(heard.subList(1, 3)).containsExactly(1L, 1L);
        assertThat(heard.subList(4, 6)).containsOnly(heard.get(3) + 1);
        assertThat(site.mail()).anySatisfy(mail -> assertThat(mail.text()).contains("$70.00 a week"));
    }

    @Test
    void aRowThatHasPaidIsMissedWhenItLeavesTheSheet() {
        run("2025-01-25");
        funds("code", "nih,geo,5000,2025-01-01,2025-12-31,NIH-222");
        run("2025-01-26");

        assertThat(site.run("run --at 2025-01-27").err()).contains("nsf", "It had paid $700.00");
        assertThat(site.run("run --at 2025-03-01").err()).doesNotContain("nsf");
    }

    @Test
    void aPacedBudgetWhoseRowsHaveEndedHasNothingAvailable() {
        site.write(
                        "hpcbudget.yaml",
                        CONFIGURATION.replace(
                                "funds: funds.csv", "policy: paced\npaced: {start: 2025-01-01, end: 2025-12-31}"))
                .write("budgets.csv", "group,annualBudget,until\ngeo,36500,2025-01-15\n");

        assertThat(run("2025-01-15").get("available").asInt()).isEqualTo(1100);
        assertThat(run("2025-02-05").get("available").asInt()).isZero();
        assertThat(site.json("status").at("/groups/0/available").asInt()).isZero();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "doe,geo,1,2025-06-01,2025-01-31,|before it starts",
                "Budget,geo,1,2025-01-01,2025-01-31,|give the fund another",
                "unfunded,geo,1,2025-01-01,2025-01-31,|give the fund another",
                "NIH,geo,1,2025-01-01,2025-01-31,|already has a fund NIH on line 2",
                "doe,gea,1,2025-01-01,2025-01-31,|did you mean geo",
                "doe,geo,-1,2025-01-01,2025-01-31,|cannot be negative",
                "doe,geo,1,2025-01-01,,|the end is missing",
                "doe,geo,1,2025-01-01,2025-01-31,geo|geo's own"
            })
    void aRowThatCannotBeRightIsRefusedWithItsLine(String row, String message) {
        funds("account", "nih,geo,5000,2025-01-01,2025-12-31,", row);

        Shell.Result result = site.run("run" + AT);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("funds.csv line 3", message);
    }

    private void funds(String columns, String... rows) {
        site.write("funds.csv", "fund,group,amount,start,end," + columns + "\n" + String.join("\n", rows) + "\n");
    }

    private JsonNode run(String at) {
        return site.json("run --at " + at).at("/groups/0");
    }

    /** In the order in which the funds pay. */
    private Map<String, Integer> spent(String at) {
        Map<String, Integer> spent = new LinkedHashMap<>();
        run(at).get("funds")
                .forEach(fund ->
                        spent.put(fund.get("name").asText(), fund.get("spent").asInt()));
        return spent;
    }
}
