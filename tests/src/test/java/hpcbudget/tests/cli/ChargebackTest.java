package hpcbudget.tests.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.JsonHttp;
import hpcbudget.tests.lab.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Who is charged for a month, and when it closes. */
class ChargebackTest {
    private static final String YAML =
            "budgets: budgets.csv\ncorePrice: {usdPerWeek: 23.688}\ncosts: {file: costs.csv}\n";
    private static final String JOBS = "usage: {file: jobs.txt}\n";
    private static final String PACED = "policy: paced\npaced: {start: 2025-01-01, end: 2025-12-31}\n";
    private static final String COSTS = "date,group,cost\n2025-01-02,geo,900\n2025-01-20,geo,100\n2025-12-31,geo,0\n";
    private static final String FUNDS =
            "fund,group,amount,start,end,code\nnsf,geo,2000,2025-01-01,2025-06-30,NSF\nnih,geo,5000,2025-01-01,2025-12-31,NIH\n";

    @TempDir
    private Path folder;

    private CliSandbox site;

    @BeforeEach
    void aGroupWithTwoUsers() {
        site = new CliSandbox(folder, Map.of("SUDO_USER", "ops"))
                .write("hpcbudget.yaml", YAML + JOBS)
                .write("budgets.csv", "group,weeklyBudget,costCentre\ngeo,700,CC\n")
                .write("costs.csv", COSTS)
                .write("jobs.txt", """
                JobIDRaw|Account|User|State|Start|ElapsedRaw|AllocCPUS
                1|geo|ana|COMPLETED|2025-01-02T01:00:00|36000|1
                2|geo|ben|COMPLETED|2025-01-20T01:00:00|36000|99
                """);
    }

    @Test
    void eachDayGoesToThatDaysCostCentreAndThatDaysUsers() {
        site.write(
                "budgets.csv",
                "group,weeklyBudget,costCentre,from,until\ngeo,700,OLD,2025-01-01,2025-01-15\ngeo,700,NEW,2025-01-16,\n");
        run("run --at 2025-02-05");

        assertThat(lines("2025-01")).containsExactly("2025-01 group NEW geo ben 100", "2025-01 group OLD geo ana 900");
    }

    @Test
    void aCostCentreThatIsEditedHoldsFromThatDay() {
        run("run --at 2025-01-05");
        site.write("budgets.csv", "group,weeklyBudget,costCentre\ngeo,700,NEW\n");
        run("run --at 2025-01-17");
        run("run --at 2025-02-05");

        assertThat(sums("2025-01", "codes")).containsExactly("CC 900", "NEW 100");
    }

    @Test
    void aGrantIsNotChargedAfterItsEnd() {
        site.write("budgets.csv", "group,weeklyBudget,costCentre,from,until\ngeo,700,GRANT,2025-01-01,2025-01-15\n");
        run("run --at 2025-02-05");

        assertThat(lines("2025-01"))
                .containsExactly("2025-01 group GRANT geo ana 900", "2025-01 group unfunded geo ben 100");
        assertThat(sums("2025-01", "bridge")).containsExactly("charged 900", "unfunded 100", "account-total 1000");
    }

    @Test
    void aDepartmentIsNotChargedForItsGroupsAgain() {
        site.write("budgets.csv", "group,weeklyBudget,costCentre,parent\nscience,1000,DEAN,\ngeo,700,CC,science\n")
                .write("costs.csv", COSTS + "2025-01-03,science,7\n");
        run("run --at 2025-02-05");

        assertThat(sums("2025-01", "codes")).containsExactly("CC 1000", "DEAN 7");
    }

    @Test
    void aRefundIsALineWorthWhatTheJobWasChargedAndTheLinesStillAddUp() {
        site.write("hpcbudget.yaml", YAML + JOBS + PACED);
        run("run --at 2025-02-05");
        assertThat(run("refund 1 --reason outage --at 2025-02-05")).contains("$900.00");

        assertThat(lines("2025-01"))
                .containsExactly(
                        "2025-01 group CC geo ana 900",
                        "2025-01 group CC geo ben 100",
                        "2025-01 refund CC geo ana -900",
                        "2025-01 refunds-absorbed    900");
        assertThat(sums("2025-01", "users")).containsExactly("ana 0", "ben 100");
    }

    @Test
    void aMoveLongAfterClosingIsChargedOnceThoughTheBillOfItsMonthHasChanged() {
        withFunds();
        run("run --at 2025-08-05");
        String january = run("chargeback --month 2025-01 --close --json --at 2025-08-05");
        IntStream.rangeClosed(2, 5).forEach(month -> run("chargeback --close --at 2025-08-05 --month 2025-0" + month));
        site.write("costs.csv", COSTS.replace("geo,100", "geo,100\n2025-01-21,geo,0.50"));
        run("move --from nsf --to nih --usd 300 --on 2025-01-31 --reason shared --at 2025-08-05");

        assertThat(lines("2025-06")).containsExactly("2025-01 move NIH geo  300", "2025-01 move NSF geo  -300");
        run("chargeback --month 2025-06 --close --at 2025-08-05");
        assertThat(lines("2025-07")).isEmpty();
        assertThat(run("chargeback --month 2025-01 --json")).isEqualTo(january);
    }

    @Test
    void aNoCostExtensionChargesTheGrantWithWhatWasUnfunded() {
        withFunds().write("funds.csv", "fund,group,amount,start,end,code\nnsf,geo,2000,2025-01-01,2025-01-15,NSF\n");
        run("run --at 2025-02-05");
        run("chargeback --month 2025-01 --close --at 2025-02-05");
        site.write("funds.csv", FUNDS);

        assertThat(lines("2025-02")).containsExactly("2025-01 group NSF geo  100", "2025-01 group unfunded geo  -100");
    }

    @Test
    void aGroupThatLeavesTheSheetsKeepsWhatItsGrantsPaid() {
        withFunds();
        run("run --at 2025-02-05");
        run("chargeback --month 2025-01 --close --at 2025-02-05");
        site.write("hpcbudget.yaml", YAML + JOBS).write("budgets.csv", "bio,100\n");
        run("run --at 2025-02-06");

        assertThat(lines("2025-02")).isEmpty();
    }

    @Test
    void aDayWithJobsAndNoCostStopsTheClosingUntilSomeoneSaysWhy() {
        site.write("costs.csv", "date,group,cost\n2025-01-20,geo,300\n2025-01-31,geo,5\n");
        run("run --at 2025-02-05");

        assertThat(site.run("chargeback --month 2025-01 --close --journal j.csv")
                        .err())
                .contains("1 day had jobs and no cost: 2025-01-02", "--reason");
        assertThat(folder.resolve("j.csv")).doesNotExist();
        assertThat(run("chargeback --month 2025-01 --close --reason free-trial --at 2025-02-06"))
                .contains("closed by ops on 2025-02-06: free-trial");
        assertThat(run("audit")).containsPattern("ops +close 2025-01 +free-trial");
    }

    @Test
    void withNoRecordOfJobsDaysWithoutCostAreAWarning() {
        site.write("hpcbudget.yaml", YAML).write("costs.csv", "date,group,cost\n2025-01-31,geo,5\n");
        run("run --at 2025-02-05");

        assertThat(site.run("chargeback --month 2025-01").err()).contains("30 days had no cost");
        assertThat(site.run("chargeback --month 2025-01 --close").err()).contains("30 days had no cost");
    }

    @Test
    void aMonthBeforeTheBillIsRefusedForHavingNoCost() {
        assertThat(site.run("chargeback --month 2024-06 --close").err()).contains("no cost is on record for 2024-06");
    }

    @Test
    void theInvoiceIsKeptWithTheMonthAndTheSummaryNamesItsStateAndAccount() {
        site.write("hpcbudget.yaml", YAML + JOBS + "chargeback: {awsAccount: \"012345678901\"}\n");
        run("run --at 2025-02-05");
        run("chargeback --month 2025-01 --close --invoice 1080.50");
        run("chargeback --month 2025-01 --summary s.csv --out m.csv");

        assertThat(folder.resolve("s.csv")).hasContent("""
            month,state,awsAccount,part,name,usd
            2025-01,closed,012345678901,code,CC,1000.00
            2025-01,closed,012345678901,total,charged,1000.00
            2025-01,closed,012345678901,total,account-total,1000.00
            2025-01,closed,012345678901,bridge,unexplained,80.50
            2025-01,closed,012345678901,total,invoice,1080.50
            """);
        assertThat(Shell.read(folder.resolve("m.csv")))
                .hasLineCount(3)
                .startsWith("month,line,costCentre,group,user,usd,basis\n");
    }

    @Test
    void aJournalOfAnOpenMonthIsADraftAndCreditsTheGrantThatCostLeaves() {
        withFunds();
        run("run --at 2025-02-05");
        run("move --job 1 --to nih --reason mistake --at 2025-02-05");

        assertThat(site.run("chargeback --month 2025-01 --journal j.csv").err()).contains("draft");
        assertThat(folder.resolve("j.csv")).hasContent("""
            date,reference,code,group,description,debit,credit
            2025-01-31,HPC-2025-01-DRAFT,NIH,geo,HPC cost transfer 2025-01,900.00,
            2025-01-31,HPC-2025-01-DRAFT,NSF,geo,HPC use 2025-01,1000.00,
            2025-01-31,HPC-2025-01-DRAFT,NSF,geo,HPC cost transfer 2025-01,,900.00
            2025-01-31,HPC-2025-01-DRAFT,hpc-recovery,,HPC cost recovered 2025-01,,1000.00
            """);
    }

    @Test
    void aJournalThatCouldNotBalanceIsRefusedWithItsPlace() {
        site.write(
                "hpcbudget.yaml", YAML + "chargeback:\n  columns: [{name: A, value: code}, {name: B, value: debit}]\n");

        assertThat(site.run("chargeback --month 2025-01").err())
                .contains("hpcbudget.yaml line 5", "one debit and one credit");
    }

    private CliSandbox withFunds() {
        return site.write("hpcbudget.yaml", YAML + JOBS + "funds: funds.csv\n")
                .write("budgets.csv", "group,weeklyBudget\ngeo,\n")
                .write("funds.csv", FUNDS);
    }

    private String run(String command) {
        return site.run(command).output();
    }

    private List<String> lines(String month) {
        return JsonHttp.each(site.json("chargeback --month " + month).get("lines"))
                .map(line -> Stream.of("month", "kind", "costCentre", "group", "user")
                                .map(field -> line.get(field).asText())
                                .collect(joining(" "))
                        + " " + line.get("usd").decimalValue().toPlainString())
                .toList();
    }

    private List<String> sums(String month, String field) {
        return JsonHttp.each(site.json("chargeback --month " + month).get(field))
                .map(sum -> sum.get("name").asText() + " "
                        + sum.get("usd").decimalValue().toPlainString())
                .toList();
    }
}
