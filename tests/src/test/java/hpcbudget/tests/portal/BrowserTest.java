package hpcbudget.tests.portal;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.tests.lab.BudgetedLab;
import hpcbudget.tests.lab.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** People do their work in Chromium, after signing in through OpenID Connect to the portal that the command serves. */
@Tag("slow")
class BrowserTest {
    @TempDir
    private Path folder;

    private Provider provider;
    private PortalLab lab;
    private Browser browser;

    @BeforeEach
    void open() throws IOException {
        provider = new Provider(folder);
        lab = new PortalLab(folder);
        lab.commands.write(
                "hpcbudget.yaml", PortalLab.YAML + "  administrators: [root@staff.example.org]\n" + provider.yaml());
        browser = new Browser(folder);
    }

    @AfterEach
    void stop() {
        browser.close();
        provider.close();
        lab.close();
    }

    @Test
    void onlyAVerifiedAddressWithARoleSignsIn() {
        serve(lab.cycle());
        assertThat(browser.signIn(lab.url(), Map.of("email", "admin@example.org", "email_verified", false))
                        .text())
                .contains("has not verified");
        assertThat(browser.signIn(lab.url(), Map.of("email", "admin@example.org"))
                        .text())
                .contains("has not verified");
        assertThat(browser.signIn(
                                lab.url(),
                                Map.of("email", "admin@example.org", "email_verified", true, "nonce", "another"))
                        .text())
                .contains("does not sign you in");
        assertThat(browser.signIn(
                                lab.url(),
                                Map.of("email", "admin@example.org", "email_verified", true, "aud", "another"))
                        .text())
                .contains("does not sign you in");
        assertThat(browser.signIn(lab.url(), Provider.verified("stranger")).text())
                .contains("neither an owner nor a member");
        assertThat(browser.forget()
                        .open(lab.url() + "/sign-in/finish?code=1&state=2")
                        .text())
                .contains("not begun in this browser");

        assertThat(browser.signIn(lab.url() + "/audit", Map.of("email", "root@staff.example.org"))
                        .text())
                .contains("Changes, up to now");
        assertThat(browser.press("Sign out").open(lab.url() + "/audit").has("[name=claims]"))
                .isTrue();
    }

    @Test
    void anOwnerAndAMemberHelpThemselves() {
        serve(lab.cycle());
        assertThat(as("pi").text())
                .contains(
                        "geo can run; $5,639.20 left until 31 Dec 2025",
                        "an instance type of a quarter of the size would have saved up to $72.00");
        assertThat(browser.rows("funds"))
                .containsExactly(
                        "nsf =NSF-111 2025-01-01 2025-03-31 $1,000.00 $360.80 $639.20 $0.00",
                        "nih NIH-222 2025-01-01 2025-12-31 $5,000.00 $0.00 $5,000.00 $0.00");
        assertThat(browser.rows("members")).containsExactly("ana $107.20", "leopold $53.60");
        assertThat(browser.rows("queues")).containsExactly("std $160.80");
        assertThat(browser.rows("wasteful queues"))
                .as("used, unused cores, booting and idle")
                .containsExactly("std $72.00 $72.00 $4.80 $12.00");
        assertThat(browser.has("canvas")).isTrue();
        assertThat(browser.withoutScripts()
                        .send("Set the cap", "user", "ana", "usd", "150", "from", "2025-03-01", "reason", "fairness")
                        .until("Done: Cap ana")
                        .until("$42.80")
                        .has("canvas"))
                .isFalse();
        assertThat(browser.send("Move the job", "job", "999", "fund", "nih", "reason", "mischarged")
                        .text())
                .contains("no job 999");
        browser.send("Try again", "job", "101").until("Done: Move job 101");
        assertThat(browser.download("CSV", "geo-statement.csv")).containsPattern("move,nih,NIH-222,ana,-107.2");

        assertThat(as("ana").follow("My jobs").text())
                .contains("101", "$107.20", "settled")
                .doesNotContain("leopold");
        assertThat(browser.send("Quote", "cpus", "2", "hours", "3").text())
                .contains("It would cost", "$18.04, or 6 service units");
        browser.follow("Requests")
                .send("Send the request", "amount", "30", "reason", "thesis")
                .until("open");

        as("pi").follow("Requests")
                .send("Send the decision", "decision", "accept", "reason", "good luck")
                .until("accepted");
        browser.send("Send the request", "amount", "900", "reason", "a new project")
                .until("$900.00 more for geo");
        browser.follow("My group").until("$72.80");

        as("admin")
                .follow("Requests")
                .send("Send the decision", "decision", "decline", "reason", "not this year")
                .until("declined");
        assertThat(browser.follow("admin@example.org")
                        .send("Make the token", "label", "script")
                        .text())
                .contains("hpcb_");
        assertThat(browser.send("Revoke it for good").text()).contains("You have none");
    }

    @Test
    void theCentreBoostsFreezesGrantsAndClosesAMonth() {
        serve(lab.cycle());
        as("admin")
                .follow("Groups")
                .follow("biology")
                .send("Boost", "usd", "900", "until", "2025-03-20", "reason", "deadline")
                .until("Done: Boost biology");
        browser.send("Freeze", "reason", "runaway")
                .until("Lift the freeze")
                .send("Unfreeze", "reason", "fixed")
                .until("Done: Unfreeze biology");
        browser.follow("Groups")
                .follow("geo")
                .send("Grant", "amount", "100", "reason", "prize")
                .until("$5,739.20");

        lab.letTimePass(Duration.ofDays(1));
        assertThat(as("finance").follow("Month end").text()).contains("This month is open", "$200.00", "$300.00");
        assertThat(browser.download("CSV", "chargeback-2025-02.csv")).contains("biology");
        assertThat(browser.send("Compare", "invoice", "512.34").text()).contains("Unexplained $12.34");
        assertThat(browser.download("Subtotals and bridge", "summary-2025-02.csv"))
                .contains("unexplained,12.34");
        browser.follow("Month end")
                .send("Close the month", "invoice", "507", "reason", "agreed")
                .until("This month is closed")
                .until("Unexplained $7.00");
        assertThat(browser.download("Journal", "journal-2025-02.csv"))
                .contains("HPC-2025-02,hpc-recovery,,HPC cost recovered 2025-02,,500.00");

        assertThat(browser.follow("Audit").text())
                .contains("deadline", "runaway", "fixed", "prize", "finance@example.org");
        assertThat(browser.send("Filter", "about", "freeze").text())
                .contains("runaway")
                .doesNotContain("prize");
        assertThat(audit("by", "finance"))
                .singleElement()
                .asString()
                .containsSubsequence("2025-03-13", "finance@example.org", "2025-02", "agreed");
        assertThat(audit("by", "admin@")).hasSize(4).allMatch(row -> row.contains("admin@example.org"));
        assertThat(audit("from", "2025-03-13")).singleElement().asString().contains("agreed");
        assertThat(audit("to", "2025-03-12"))
                .allMatch(row -> row.startsWith("2025-03-12"))
                .anyMatch(row -> row.contains("prize"));
        assertThat(audit("to", "2025-03-11")).isEmpty();
    }

    @Test
    void aGroupThatRunsShortAndACycleThatFailsAreSeen() {
        serve(lab.cycle().bill("2025-03-10", "cs101", 1400).cycle());
        assertThat(as("lecturer").text())
                .contains("at this pace runs short on 26 Mar; $1,550.00 left until 1 May 2025", "$726.80 a week");

        assertThat(as("admin").text()).contains("The last cycle did all of its work.");
        assertThat(browser.rows("groups"))
                .containsExactly("cs101 Running short $3,000.00 $1,450.00 $1,550.00 2025-05-01 observed");
        // At $80.40 a week, the fund's last 20 days use $229.71.
        assertThat(browser.rows("budgets")).first().isEqualTo("geo nsf 2025-03-31 $639.20 $409.49");

        lab.letTimePass(Duration.ofHours(1))
                .commands
                .write(
                        "hpcbudget.yaml",
                        Shell.read(folder.resolve("hpcbudget.yaml"))
                                + "rates: {unitsPerNodeHour: 48, nodeTypes: [{name: std, partitions: std, cpus: 48}]}\n")
                .write(
                        "jobs.txt",
                        Shell.read(folder.resolve("jobs.txt"))
                                + "105|geo|ana|gpu|COMPLETED|2025-03-12T09:10:00|2025-03-12T09:40:00|1800|cpu=4,node=1|g1\n")
                .run("run");
        assertThat(browser.follow("Centre").text())
                .contains("Figures of 2025-03-12 10:", "The last cycle had 1 failure.");
        assertThat(browser.rows("problems")).anyMatch(row -> row.startsWith("Failure Partition gpu has no rate"));
    }

    @Test
    void onARealSlurmAMemberSeesWhyAJobWaitsAndTheCentreSeesTheCluster() {
        try (BudgetedLab cluster = new BudgetedLab(folder)) {
            cluster.configure(
                    "members: members.csv\nportal:\n  administrators: [admin@example.org]\n" + provider.yaml());
            cluster.site().write("members.csv", "user,group,email\nnews,bio,ana@example.org\n");
            cluster.cycle("bio");
            String held = cluster.slurm().submit("-A bio -n 5");
            cluster.slurm().awaitPending(held, "AssocGrpCpuLimit");
            cluster.cycle("bio");
            serve(lab.letTimePass(Duration.between(lab.instant(), Instant.now())));

            assertThat(as("ana").follow("My jobs").text()).contains("The group's jobs may use 4 cores at once.");
            assertThat(browser.rows("waiting jobs"))
                    .singleElement()
                    .asString()
                    .startsWith(held + " news")
                    .contains("needs 5 CPUs, but bio's weekly budget allows 4 CPUs at once");
            assertThat(browser.send("Quote", "cpus", "5", "hours", "1").text()).contains("It would wait.");
            assertThat(browser.send("Quote", "cpus", "4").text()).contains("No limit would hold it back.");

            assertThat(as("admin").rows("clusters")).containsExactly("The site's cluster answering");
        }
    }

    private static void serve(PortalLab site) {
        site.serveBy("serve", Map.of("HPCBUDGET_CLIENT_SECRET", "secret"));
    }

    private List<String> audit(String filter, String value) {
        return browser.follow("Audit").send("Filter", filter, value).rows("changes");
    }

    private Browser as(String person) {
        return browser.signIn(lab.url(), Provider.verified(person));
    }
}
