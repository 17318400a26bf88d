package hpcbudget.tests.portal;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.common.EmailAddress;
import hpcbudget.portal.signin.DemoSignIn;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every page, at a desktop's and a phone's width: on the demo, on an empty site, and with 1,000 groups. */
@Tag("slow")
class AppearanceTest {
    @TempDir
    private Path folder;

    private final List<String> faults = new ArrayList<>();

    @Test
    void theDemo() throws IOException {
        try (PortalLab lab =
                        new PortalLab(folder).letTimePass(Duration.ofDays(365)).serveBy("demo --serve", Map.of());
                Browser browser = new Browser(folder)) {
            faults.addAll(browser.open(lab.url()).faults("demo-choice"));
            look(
                    browser.follow("two grants"),
                    lab,
                    "demo-owner",
                    "/groups/neuro",
                    "/groups/neuro/jobs?cpus=48&gpus=4&hours=10&partition=gpu",
                    "/groups/astro");
            look(
                    browser.forget().open(lab.url()).follow("A student"),
                    lab,
                    "demo-student",
                    "/groups/cs101",
                    "/requests",
                    "/account");
            look(
                    browser.forget().open(lab.url()).follow("The administrator"),
                    lab,
                    "demo",
                    "/centre",
                    "/groups/climate",
                    "/groups/materials",
                    "/requests",
                    "/months/2025-03",
                    "/audit");
            assertThat(browser.open(lab.url() + "/months/2025-03").text()).contains("This month is closed");
            assertThat(browser.open(lab.url() + "/requests").text()).contains("2 requests for you to decide");
        }
        assertThat(faults).isEmpty();
    }

    @Test
    void aSiteWithNothingInIt() throws IOException {
        try (PortalLab lab = new PortalLab(folder);
                Browser browser = new Browser(folder)) {
            look(
                    asAdministrator(browser, lab.withGroups(1, false)),
                    lab,
                    "empty",
                    "/centre",
                    "/groups",
                    "/groups/g0",
                    "/groups/g0/jobs",
                    "/requests",
                    "/account",
                    "/months/2025-02",
                    "/audit");
        }
        assertThat(faults).isEmpty();
    }

    @Test
    void aThousandGroupsArePagedSortedAndSearched() throws IOException {
        try (PortalLab lab = new PortalLab(folder);
                Browser browser = new Browser(folder)) {
            look(
                    asAdministrator(browser, lab.withGroups(1000, true)),
                    lab,
                    "large",
                    "/centre",
                    "/groups/g898",
                    "/groups/g898/jobs",
                    "/requests",
                    "/account",
                    "/months/2025-02",
                    "/audit",
                    "/groups");
            assertThat(browser.follow("Next").text()).contains("26 to 50 of 1,000");
            assertThat(browser.send("Search", "groups.search", "g99").text())
                    .contains("g990", "g999")
                    .doesNotContain("g100", "Next");
            assertThat(browser.follow("Spent").text()).containsSubsequence("g999", "g998", "g990");
        }
        assertThat(faults).isEmpty();
    }

    private static Browser asAdministrator(Browser browser, PortalLab lab) throws IOException {
        lab.cycle()
                .serveWithoutCycles(origin -> new DemoSignIn(
                        List.of(new DemoSignIn.Person(new EmailAddress("admin@example.org"), "Administrator"))));
        return browser.open(lab.url()).follow("Administrator");
    }

    private void look(Browser browser, PortalLab lab, String site, String... paths) throws IOException {
        for (String path : paths) {
            assertThat(browser.open(lab.url() + path).text()).as(path).contains("Sign out");
            faults.addAll(browser.faults(site + path.replaceAll("\\?.*", "").replace('/', '-')));
        }
    }
}
