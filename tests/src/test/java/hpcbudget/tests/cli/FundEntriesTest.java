package hpcbudget.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.JsonHttp;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Entries meet funds. Ana's job 1 costs $100 and Ben's job 2 $300 on 2 January, and Ana's job 3 $300 on the 20th. */
class FundEntriesTest {
    private static final String CONFIGURATION = """
   budgets: budgets.csv
   funds: funds.csv
   corePrice: {usdPerWeek: 23.688}
   costs: {file: costs.csv}
   usage: {file: jobs.txt}
   """;
    private static final String NSF = "nsf,geo,500,2025-01-01,2025-03-31,,";
    private static final String NIH = "nih,geo,5000,2025-01-01,2025-12-31,,";
    private static final String WHY = " --reason test --at 2025-02-05";

    @TempDir
    private Path folder;

    private CliSandbox site;

    @BeforeEach
    void configure() {
        site = new CliSandbox(folder)
                .write("hpcbudget.yaml", CONFIGURATION)
                .write("budgets.csv", "group,weeklyBudget\ngeo,\nbio,\n")
                .write("costs.csv", "date,group,cost\n2025-01-02,geo,400\n2025-01-20,geo,300\n2025-01-31,,1\n")
                .write("jobs.txt", """
     JobIDRaw|Account|User|State|Start|ElapsedRaw|AllocCPUS|NodeList
     1|geo|ana|COMPLETED|2025-01-02T01:00:00|36000|10|g1
     2|geo|ben|COMPLETED|2025-01-02T01:00:00|36000|30|c1
     3|geo|ana|COMPLETED|2025-01-20T01:00:00|3600|1|c1
     """);
        funds(NSF, NIH);
    }

    @Test
    void aTransferTakesFromTheFundsThatHaveMoneyAndOnlyOnce() {
        site.run("transfer geo bio 4000" + WHY).output();

        assertThat(of("balance")).containsExactly(entry("nsf", 0), entry("nih", 800));
        assertThat(site.run("transfer geo bio 4000" + WHY).err()).contains("geo has a balance of only $800.00");
    }

    @Test
    void aRefundIsWhatTheMeterSaysThatTheJobCost() {
        site.write("hpcbudget.yaml", CONFIGURATION + "machines: {file: machines.csv}\n")
                .write("machines.csv", """
     instance,node,group,cpus,usdPerHour,start,end
     i-1,g1,geo,10,36,2025-01-02T01:00:00,2025-01-02T11:00:00
     i-2,c1,geo,30,4,2025-01-02T01:00:00,2025-01-02T11:00:00
     """);
        site.run("run --at 2025-02-05").output();
        site.run("refund 1" + WHY).output();

        assertThat(of("spent")).containsExactly(entry("nsf", 700 - 360), entry("nih", 0));
    }

    @Test
    void costThatWasMovedAsAnAmountIsRefundedToTheFundThatTookIt() {
        site.run("run --at 2025-02-05").output();
        site.run("move --from nsf --to nih --usd 400 --on 2025-01-02" + WHY).output();

        assertThat(site.run("move --job 1 --to nih" + WHY).err()).contains("nih pays for it already");
        site.run("refund 2 --reason outage --at 2025-02-05T01:00:00Z").output();
        assertThat(of("spent")).containsExactly(entry("nsf", 300), entry("nih", 100));
    }

    @Test
    void moneyThatComesBackToAFundAfterItsEndLapses() {
        funds(NSF.replace("03-31", "01-31"), NIH);
        site.run("run --at 2025-02-05").output();
        site.run("move --from nsf --to nih --usd 200 --on 2025-02-04" + WHY).output();

        assertThat(of("lapsed")).containsExactly(entry("nsf", 200), entry("nih", 0));
    }

    @Test
    void aJobIsRefundedAfterTheLastFundHasEnded() {
        funds("nsf,geo,1000,2025-01-01,2025-01-31,,");
        site.run("run --at 2025-02-05").output();
        site.run("refund 2" + WHY).output();

        assertThat(of("spent")).containsExactly(entry("nsf", 400));
    }

    @Test
    void aSupplementToOneFundNeverLandsInAnother() {
        site.run("adjust geo 1000 --fund nsf" + WHY).output();
        funds(NSF.replace("03-31", "01-31"), NIH);

        assertThat(of("balance")).containsExactly(entry("nsf", 0), entry("nih", 4800));
    }

    @Test
    void aJobIsMovedOnlyWithinTheFundsOwnTerms() {
        funds(NSF, NIH, "ana-only,geo,1000,2025-01-01,2026-12-31,ana,150");
        site.run("run --at 2025-02-05").output();

        assertThat(site.run("move --job 2 --to ana-only" + WHY).err()).contains("ben's", "only for other users");
        assertThat(site.run("move --job 3 --to ana-only" + WHY).err())
                .contains("$300.00 for ana", "perUser is $150.00");
        site.run("move --job 1 --to ana-only" + WHY).output();
        assertThat(of("spent")).containsEntry("ana-only", 100);
    }

    @Test
    void aMonthWaitsForItsLastJobs() {
        site.run("run --at 2025-01-10").output();
        String close = "chargeback --month 2025-01 --close --at 2025-02-05";

        assertThat(site.run(close).err()).contains("jobs have been read only through 2025-01-10", "--reason");
        site.run("run --at 2025-02-05").output();
        assertThat(site.run(close).output()).contains("closed");
    }

    private void funds(String... rows) {
        site.write(
                "funds.csv",
                "fund,group,amount,start,end,users,perUser\nown,bio,1,2025-01-01,2025-12-31,,\n"
                        + String.join("\n", rows) + "\n");
    }

    /** One figure of each of geo's funds, in the order in which they pay. */
    private Map<String, Integer> of(String figure) {
        Map<String, Integer> figures = new LinkedHashMap<>();
        JsonHttp.named(site.json("run --at 2025-02-06").get("groups"), "geo")
                .get("funds")
                .forEach(fund ->
                        figures.put(fund.get("name").asText(), fund.get(figure).asInt()));
        return figures;
    }
}
