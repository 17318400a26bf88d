package hpcbudget.tests.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.Mail;
import hpcbudget.tests.lab.Shell;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What owners are told, in mail, by status and history, and in the report. */
class TrueFiguresTest {
    private static final String SITE = """
        budgets: budgets.csv
        corePrice: {usdPerWeek: 23.688}
        costs: {file: costs.csv}
        mail: {from: hpc@example.org, admin: admin@example.org, ownersWhileObserving: true}
        """;
    private static final String PACED = "policy: paced\npaced: {start: 2025-01-01, end: 2025-12-31}\n";

    @TempDir
    Path folder;

    private CliSandbox site;
    private final List<Mail> seen = new ArrayList<>();

    private void site(String yaml, String sheet, String costs) {
        site = new CliSandbox(folder)
                .write("hpcbudget.yaml", SITE + yaml)
                .write("budgets.csv", sheet)
                .write("costs.csv", "date,group,cost\n" + costs);
    }

    private static String daily(String group, String first, String last, int cost) {
        return LocalDate.parse(first)
                .datesUntil(LocalDate.parse(last).plusDays(1))
                .map(day -> day + "," + group + "," + cost + "\n")
                .collect(joining());
    }

    /** The owners' mail that a command sends. */
    private List<Mail> on(String day, String command) {
        Shell.Result result = site.run(command + " --at " + day + "T00:00:00Z");
        assertThat(result.status()).as(result.err()).isLessThan(2);
        List<Mail> fresh = site.mail().stream()
                .filter(mail -> !seen.contains(mail) && !mail.to().startsWith("admin"))
                .toList();
        seen.addAll(fresh);
        return fresh;
    }

    private Mail only(String day, String command) {
        List<Mail> mail = on(day, command);
        assertThat(mail).hasSize(1);
        return mail.get(0);
    }

    private static String words(Mail mail) {
        return mail.text().replaceAll("\\s+", " ");
    }

    private String report() {
        site.run("report --out report.html");
        return Shell.read(folder.resolve("report.html"));
    }

    @Test
    void aBoostedWeekIsJudgedByItsBoostAndTheWeekBeforeKeepsItsOwnBudget() {
        site(
                "",
                "group,weeklyBudget,owner\ngeo,700,pi@example.org\n",
                daily("geo", "2025-02-24", "2025-03-02", 200) + daily("geo", "2025-03-03", "2025-03-09", 250));
        on("2025-03-03", "run");
        assertThat(only("2025-03-03", "boost geo --budget 2100 --until 2025-03-09 --reason x")
                        .subject())
                .contains("boosted to $2,100.00 a week until 9 Mar");
        Mail monday = only("2025-03-10", "run");
        assertThat(monday.subject()).doesNotContain("Over budget").contains("29 cores");
        assertThat(words(monday))
                .contains("$1,400.00 of $700.00, over", "$1,750.00 of $2,100.00", "its boost ended on 9 Mar");
        assertThat(site.run("history").out()).contains("geo,1750.00,2100.00");
        assertThat(site.run("history --spend").out()).contains("1400.00,700.00", "1750.00,2100.00");
        assertThat(report()).contains("$2,800.00");
    }

    @Test
    void aBoostThatIsCorrectedAtOnceDoesNotCount() {
        site("", "geo,700\n", daily("geo", "2025-03-03", "2025-03-09", 400));
        for (String budget : List.of("14000", "1400")) {
            site.run("boost geo --budget " + budget + " --until 2025-03-09 --reason x --at 2025-03-03T00:00:00Z");
        }
        assertThat(site.json("run --at 2025-03-10T00:00:00Z")
                        .at("/groups/0/coreLimit")
                        .asInt())
                .isEqualTo(14);
    }

    @Test
    void aBudgetThatFallsOrEndsIsNoOverspend() {
        site(
                "",
                "group,weeklyBudget,owner,from,until\ngeo,700,geo@example.org,2025-01-06,2025-03-02\nbio,700,bio@example.org,2025-01-06,\nbio,350,bio@example.org,2025-03-03,\n",
                "2025-02-26,geo,350\n2025-02-26,bio,630\n");
        assertThat(on("2025-02-24", "run"))
                .filteredOn(mail -> mail.to().startsWith("geo"))
                .singleElement()
                .matches(mail -> words(mail).contains("ends on 2 Mar 2025"));
        List<Mail> mail = on("2025-03-03", "run");
        assertThat(mail)
                .hasSize(2)
                .noneMatch(each -> words(each).contains("over its budget")
                        || each.subject().contains("Over budget"));
        assertThat(mail)
                .anyMatch(each -> each.subject().contains("its budget ended on 2 Mar 2025"))
                .anyMatch(each -> words(each).contains("14 cores, down from 29"));
    }

    @Test
    void aFreezeIsMailedAtOnceAndLeadsEveryMail() {
        site(
                "mode: enforce\ncluster: {cpusPerCore: 1, transport: local}\n",
                "group,weeklyBudget,owner\ngeo,700,pi@example.org\n",
                "2025-02-26,geo,350\n");
        on("2025-03-03", "run");
        assertThat(only("2025-03-04", "freeze geo --reason runaway").subject())
                .contains("geo is frozen, so no new job starts");
        Mail monday = only("2025-03-10", "run");
        assertThat(monday.subject()).contains("geo is frozen");
        assertThat(words(monday)).doesNotContain("can run");
        assertThat(report()).doesNotContain("29 cores");
        assertThat(site.run("history --spend").out())
                .contains(
                        "2025-02-24,geo,core-limit,350.00,700.00,false", "2025-03-03,geo,core-limit,0.00,700.00,true");
        assertThat(only("2025-03-11", "unfreeze geo --reason fixed").subject())
                .contains("geo can run on 29 cores", "the freeze is lifted");
    }

    @Test
    void freezingAnObservedGroupWarnsThatItHoldsNothingBack() {
        site("", "geo,700\n", "2025-02-26,geo,350\n");
        assertThat(site.run("freeze geo --reason x --at 2025-03-03T00:00:00Z").err())
                .contains("holds no job back");
        assertThat(site.run("status geo").out())
                .contains("geo can run, but would be frozen")
                .doesNotContain("no new job starts");
    }

    @Test
    void onlyAWeekInDangerIsAlertedAndAlertsCanBeTurnedOff() {
        String sheet =
                "group,weeklyBudget,owner\nnear,700,near@example.org\nweekdays,700,weekdays@example.org\nfar,700,far@example.org\n";
        String before = daily("weekdays", "2025-02-24", "2025-02-28", 135);
        String after = before
                + daily("near", "2025-03-03", "2025-03-05", 103)
                + daily("weekdays", "2025-03-03", "2025-03-05", 135)
                + daily("far", "2025-03-03", "2025-03-05", 200);
        site("", sheet, before);
        on("2025-03-03", "run");
        site("", sheet, after);
        site.write("hpcbudget.yaml", SITE.replace("true}", "true, alerts: false}"));
        assertThat(on("2025-03-06", "run")).isEmpty();
        site.write("hpcbudget.yaml", SITE);
        Mail alert = only("2025-03-06", "run");
        assertThat(alert.subject()).contains("far can run", "$600.00 of $700.00");
        assertThat(words(alert)).contains("the limit is not applied to your jobs");
        assertThat(on("2025-03-07", "run")).isEmpty();
    }

    @Test
    void aDepartmentsCutIsNamedToItsGroupsAndItsOwnerHearsWhoOverspent() {
        site(
                "",
                "group,weeklyBudget,owner,parent\nscience,1000,dean@example.org,\ngeo,700,geo@example.org,science\nbio,700,bio@example.org,science\n",
                "2025-02-26,geo,350\n2025-02-26,bio,1400\n");
        List<Mail> mail = on("2025-03-03", "run");
        assertThat(mail)
                .anyMatch(each -> each.to().startsWith("geo")
                        && each.subject().contains("24 cores with the rest of its department"))
                .anyMatch(each ->
                        each.to().startsWith("dean") && words(each).contains("Over budget in this department: bio"));
        assertThat(site.run("status geo").out()).contains("24 cores with the rest of its department");
        assertThat(report().replaceAll("<[^>]+>|\\s", "")).contains("Budgetfortheseweeks$1,000.00");
    }

    @Test
    void aPacedGroupThatIsOutGetsOneMailWithTheDayOnWhichItCanRunAgain() {
        site(
                PACED,
                "group,annualBudget,owner\nbio,36500,pi@example.org\n",
                daily("bio", "2025-01-01", "2025-02-02", 400));
        Mail mail = only("2025-02-03", "run");
        Matcher until = Pattern.compile("would wait until (\\d+ \\w+)").matcher(mail.subject());
        assertThat(until.find()).isTrue();
        LocalDate day = LocalDate.parse(until.group(1) + " 2025", DateTimeFormatter.ofPattern("d MMM yyyy", Locale.US));
        assertThat(site.run("explain bio").out()).contains(day.toString());
        assertThat(available(day.minusDays(1))).isNotPositive();
        assertThat(available(day)).isPositive();
        assertThat(site.run("status bio").out())
                .contains("so far for later ones")
                .doesNotContain("estimated");
        assertThat(site.run("history").err()).contains("history --spend");
    }

    @Test
    void theDayOnWhichJobsWaitAllowsForTheEndOfAnAdvance() {
        site(
                PACED,
                "group,annualBudget,owner\nbio,36500,pi@example.org\n",
                daily("bio", "2025-01-01", "2025-01-31", 200));
        site.run("boost bio --advance 5000 --until 2025-02-10 --reason x --at 2025-02-01T00:00:00Z");
        LocalDate day = LocalDate.parse(
                site.json("status").at("/groups/0/summary/position/waitsFrom").asText());
        site.write(
                "costs.csv",
                "date,group,cost\n"
                        + daily("bio", "2025-01-01", day.minusDays(2).toString(), 200));
        assertThat(available(day.minusDays(1))).isNotNegative();
        site.write("costs.csv", "date,group,cost\n" + daily("bio", "2025-01-01", day.toString(), 200));
        assertThat(available(day.plusDays(1))).isNotPositive();
    }

    @Test
    void anAdjustmentIsNamedAndLeavesOneFigureForThePeriod() {
        site(
                PACED,
                "group,annualBudget,owner\nbio,36500,pi@example.org\n",
                daily("bio", "2025-01-01", "2025-01-19", 50));
        on("2025-01-14", "adjust bio 500 --reason gift");

        assertThat(List.of(
                        words(only("2025-01-20", "run")), site.run("status bio").out()))
                .allSatisfy(medium -> assertThat(medium)
                        .contains(
                                "The budget of $37,000.00",
                                "$36,500.00 from the sheet, and $500.00 in refunds, adjustments and transfers")
                        .doesNotContain("Of $36,500.00"));
    }

    @Test
    void aPacedGroupHasOneBudgetInEveryMedium() {
        site(
                PACED,
                "group,annualBudget,owner\nbio,36500,pi@example.org\n",
                daily("bio", "2025-01-01", "2025-01-19", 150));
        Mail mail = only("2025-01-20", "run");
        assertThat(List.of(
                        words(mail),
                        site.run("status").out(),
                        site.run("status bio").out(),
                        report()))
                .allSatisfy(medium ->
                        assertThat(medium).contains("$36,500.00", "$2,850.00").doesNotContain(", over", "Allowance"));
        assertThat(site.run("status bio").out()).contains(mail.subject().replace("HPC budget: ", ""));
    }

    @Test
    void anAllocationsFiguresHaveTheirUnit() {
        site(
                "usage: {file: jobs.txt}\nallocations: [{group: geo, cores: 10, start: 2025-01-01, end: 2025-12-31}]\n",
                "group,weeklyBudget,owner\ngeo,700,pi@example.org\n",
                "2025-02-26,geo,1\n");
        site.write(
                "jobs.txt",
                "JobID|Account|User|AllocCPUS|Start|End|State|Elapsed\n1|geo|ada|10|2025-03-01T00:00:00|2025-03-01T10:00:00|COMPLETED|10:00:00\n");
        assertThat(words(only("2025-03-03", "run"))).contains("Spent: 100 core-hours");
    }

    private double available(LocalDate day) {
        return site.json("run --dry-run --at " + day + "T00:00:00Z")
                .at("/groups/0/paced/available")
                .asDouble();
    }
}
