package hpcbudget.tests.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.JsonHttp;
import hpcbudget.tests.lab.Mail;
import hpcbudget.tests.lab.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Paced budgets, on a site with no cluster. */
class PacingTest {
    @TempDir
    private Path folder;

    private CliSandbox site;

    @BeforeEach
    void configure() {
        site = new CliSandbox(folder)
                .write("budgets.csv", "group,annualBudget,owner\ngeo,36500,lee@example.org\n")
                .write("costs.csv", "date,group,cost\n2025-01-03,geo,1000\n");
        paced("");
    }

    @Test
    void aChangedBudgetCountsFromItsDayAndAGroupThatJoinsLateIsProrated() {
        assertThat(figure("2025-01-11", "geo", "allowance")).isEqualTo(3900);
        site.write("budgets.csv", "group,annualBudget,weeklyBudget\ngeo,73000,\nbio,,700\n");

        assertThat(figure("2025-02-01", "geo", "allowance")).isEqualTo(31 * 100 + 29 * 200);
        assertThat(figure("2025-02-01", "bio", "periodBudget")).isEqualTo(334 * 100);
    }

    @Test
    void aGrantCountsFromItsDayAndEntriesMoveDollars() {
        paced(", grants: [{group: geo, usd: 500, on: 2025-01-12}]");
        site.write("budgets.csv", "group,annualBudget\ngeo,36500\nbio,36500\n");
        assertThat(figure("2025-01-11", "geo", "available")).isEqualTo(2900);

        site.run("transfer bio geo 250 --reason deadline --at 2025-01-12").output();

        assertThat(List.of(figure("2025-01-12", "geo", "available"), figure("2025-01-12", "bio", "available")))
                .containsExactly(3750, 3750);
    }

    @ParameterizedTest(name = "carry: {0}")
    @CsvSource({"none,5800", "10%,9450", "all,41300"})
    void aPeriodRenewsOnNextYearsBudgetWithWhatIsCarried(String carry, int available) {
        paced(", renew: true, carry: " + carry);
        site.write("budgets.csv", "group,annualBudget,from\ngeo,36500,\ngeo,73000,2026-01-01\n")
                .run("run --at 2025-01-11")
                .output();

        assertThat(figure("2026-01-01", "geo", "available")).isEqualTo(available);
    }

    @Test
    void aPeriodThatDoesNotRenewIsAnnouncedThirtyDaysAheadOnce() {
        Stream.of("2025-01-11", "2025-11-30", "2025-12-01", "2025-12-20")
                .forEach(day -> site.run("run --at " + day).output());

        assertThat(site.mail())
                .filteredOn(mail -> mail.text().contains("No new period is configured"))
                .hasSize(2);
        assertThat(folder.resolve("outbox").toFile().list())
                .filteredOn(name -> name.contains("period-ends"))
                .isNotEmpty()
                .allMatch(name -> name.startsWith("2025-12-01"));
        assertThat(site.run("status geo").output()).doesNotContain("has ended");
        site.run("run --at 2026-01-01").output();
        assertThat(site.run("status geo").output()).contains("The period has ended");
    }

    @Test
    void aSiteThatStartsInMidYearMustGiveOpeningSpendOrProrate() {
        site.write("costs.csv", "date,group,cost\n2025-07-01,geo,100\n");
        assertThat(site.run("run --at 2025-07-02").err()).contains("pacing is not enforced", "countFrom");
        paced(", countFrom: 2025-07-01");
        assertThat(site.run("run --at 2025-07-02").err()).contains("geo has no opening spend");

        paced(", countFrom: 2025-07-01, prorate: true");
        assertThat(figure("2025-07-02", "geo", "available")).isEqualTo(30 * 100 - 100);
        paced(", countFrom: 2025-07-01");
        site.write("budgets.csv", "group,annualBudget,openingSpend\ngeo,36500,20000\n");
        assertThat(figure("2025-07-02", "geo", "available")).isEqualTo(211 * 100 - 20_100);
        assertThat(site.run("run --at 2025-07-02").err()).doesNotContain("not enforced");
    }

    @Test
    void aProratedPeriodCarriesAShareOfItsProratedBudgetInStatusAndStatementAlike() {
        site.write("costs.csv", "date,group,cost\n2025-07-01,geo,100\n");
        paced(", countFrom: 2025-07-01, prorate: true, renew: true, carry: 10%");
        site.run("run --at 2025-07-02").output();

        assertThat(figure("2026-01-10", "geo", "available")).isEqualTo(38 * 100 + 1840);
        assertThat(site.run("statement geo --from 2025-12-31 --csv").output())
                .contains("2026-01-01,carry,budget,,,1840.00,38340.00,from the last period");
    }

    @Test
    void statusAndStatementTakeTheSameOpeningSpendFromAGroupsSeveralRows() {
        site.write("costs.csv", "date,group,cost\n2025-07-01,geo,100\n")
                .write(
                        "budgets.csv",
                        "group,annualBudget,openingSpend,from\ngeo,36500,1000,2025-10-01\ngeo,36500,20000,\n");
        paced(", countFrom: 2025-07-01");

        assertThat(figure("2025-07-02", "geo", "spent")).isEqualTo(20_100);
        assertThat(site.run("statement geo --csv").output()).contains(",-1900.00,");
    }

    @Test
    void usageThatIsNotBilledYetIsEstimatedAtTheLearnedPriceUntilTheBillReplacesIt() {
        site.write("hpcbudget.yaml", Shell.read(folder.resolve("hpcbudget.yaml")) + "usage: {file: jobs.txt}\n")
                .write(
                        "jobs.txt",
                        "JobID|Account|NCPUS|Start|Elapsed\n1|geo|200|2025-01-03T00:00:00|10:00:00\n2|geo|100|2025-01-10T00:00:00|10:00:00\n");
        assertThat(figure("2025-01-11", "geo", "spent")).isEqualTo(1500);

        site.write("costs.csv", "date,group,cost\n2025-01-03,geo,1000\n2025-01-10,geo,420\n");
        assertThat(figure("2025-01-13", "geo", "spent")).isEqualTo(1420);
    }

    @Test
    void aRefundGivesBackWhatTheJobCostThenAndARenamedGroupKeepsItsAllowance() {
        site.write("hpcbudget.yaml", Shell.read(folder.resolve("hpcbudget.yaml")) + "usage: {file: jobs.txt}\n")
                .write("costs.csv", "date,group,cost\n2025-01-03,geo,20\n2025-03-01,geo,500\n")
                .write(
                        "jobs.txt",
                        "JobID|Account|NCPUS|Start|Elapsed|State\n1|geo|20|2025-01-03T00:00:00|10:00:00|FAILED\n2|geo|20|2025-03-01T00:00:00|10:00:00|COMPLETED\n");
        int allowance = figure("2025-03-05", "geo", "allowance");

        assertThat(site.json("refund 1 --reason lost --dry-run --at 2025-03-05")
                        .at("/postings/0/amount")
                        .asInt())
                .isEqualTo(20);
        site.write("budgets.csv", "group,annualBudget,account\nearth,36500,geo\n")
                .write("costs.csv", "date,group,cost\n2025-01-03,earth,20\n2025-03-01,earth,500\n");
        assertThat(figure("2025-03-06", "earth", "allowance")).isEqualTo(allowance + 100);
    }

    @Test
    void anOwnerIsWarnedOnceBeforeRunningShort() {
        site.write("costs.csv", "date,group,cost\n2025-01-03,geo,3000\n");
        Stream.of("2025-01-11", "2025-01-12")
                .forEach(day -> site.run("run --at " + day).output());

        // 900 is available, and it spends 200 a day more than is released.
        assertThat(site.mail())
                .extracting(Mail::subject)
                .filteredOn(subject -> subject.contains("short"))
                .singleElement()
                .asString()
                .contains("geo can run, but at this pace runs short on 15 Jan");
    }

    @Test
    void theReportPutsGroupsInTroubleFirstEscapesTheirNamesAndFetchesNothing() {
        site.write(
                        "budgets.csv",
                        IntStream.range(0, 999)
                                .mapToObj(index -> "g" + index + ",,99999\n")
                                .collect(joining("", "group,account,annualBudget\n", "<b>geo,geo,3650\n")))
                .write("costs.csv", "date,group,cost\n2025-01-03,<b>geo,1000\n")
                .run("run --at 2025-01-14")
                .output();
        site.run("report").output();

        String page = Shell.read(folder.resolve("report.html"));
        assertThat(page)
                .containsSubsequence("&lt;b&gt;geo", "Nothing is available", "<b>g0</b>", "985 more groups")
                .doesNotContain("<b>geo", "<script", "src=", "href=", "url(");
        assertThat(folder.resolve("hpcbudget-data/report/index.html")).hasContent(page);
    }

    private void paced(String more) {
        site.write("hpcbudget.yaml", """
                budgets: budgets.csv
                policy: paced
                corePrice: {usdPerWeek: 23.688}
                costs: {file: costs.csv}
                mail: {from: hpc@example.org, admin: admin@example.org, ownersWhileObserving: true}
                paced: {start: 2025-01-01, end: 2025-12-31""" + more + "}\n");
    }

    private int figure(String day, String group, String field) {
        return JsonHttp.named(site.json("run --at " + day).get("groups"), group)
                .get("paced")
                .get(field)
                .decimalValue()
                .intValueExact();
    }
}
