package hpcbudget.tests.portal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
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
    void serve() throws IOException {
        provider = new Provider(folder);
        lab = new PortalLab(folder);
        lab.commands.write(
                "hpcbudget.yaml", PortalLab.YAML + "  administrators: [root@staff.example.org]\n" + provider.yaml());
        lab.cycle().serveBy("serve", Map.of("HPCBUDGET_CLIENT_SECRET", "secret"));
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
        assertThat(as("pi").text())
                .contains("$5,639.20", "Spend against pace", "NIH-222", "leopold", "Queues", "Waste");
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
        assertThat(as("admin").text()).contains("Groups that need attention", "Money that would go unused", "Clusters");
        browser.follow("Groups")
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

        assertThat(as("finance").follow("Month end").text()).contains("This month is open", "$200.00", "$300.00");
        assertThat(browser.download("CSV", "chargeback-2025-02.csv")).contains("biology");
        assertThat(browser.send("Compare", "invoice", "512.34").text()).contains("Unexplained $12.34");
        assertThat(browser.download("Subtotals and bridge", "summary-2025-02.csv"))
                .contains("unexplained,12.34");
        browser.follow("Month end")
                .send("Close the month", "invoice", "507")
                .until("This month is closed")
                .until("Unexplained $7.00");
        assertThat(browser.download("Journal", "journal-2025-02.csv"))
                .contains("HPC-2025-02,hpc-recovery,,HPC cost recovered 2025-02,,500.00");

        assertThat(browser.follow("Audit").text())
                .contains("deadline", "runaway", "fixed", "prize", "finance@example.org");
        assertThat(browser.send("Filter", "about", "freeze").text())
                .contains("runaway")
                .doesNotContain("prize");
    }

    private Browser as(String person) {
        return browser.signIn(lab.url(), Provider.verified(person));
    }
}
