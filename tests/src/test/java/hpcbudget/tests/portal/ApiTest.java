package hpcbudget.tests.portal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.cli.site.LocalInstallation;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.store.StoreSession;
import hpcbudget.portal.Portal;
import hpcbudget.portal.http.RateLimit;
import hpcbudget.portal.http.Request;
import hpcbudget.portal.http.Urls;
import hpcbudget.portal.route.Route;
import hpcbudget.portal.signin.SignIn;
import hpcbudget.tests.lab.JsonHttp;
import hpcbudget.tests.lab.Shell;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Sheet;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApiTest {
    private static final String HOSTILE = "=1+1\"><script>alert(1)</script>";

    @TempDir
    private Path folder;

    private PortalLab lab;

    @BeforeEach
    void serve() throws IOException {
        lab = new PortalLab(folder).cycle().serveWithoutCycles(origin -> SignIn.NONE);
    }

    @AfterEach
    void stop() {
        lab.close();
    }

    @Test
    void aSiteWithNoPortalSectionServesAGroupAsStatusPrintsIt(@TempDir Path other) {
        try (PortalLab plain = new PortalLab(other)) {
            plain.commands.write("hpcbudget.yaml", PortalLab.YAML.replaceAll("(?s)portal:.*", ""));
            Client owner = plain.cycle().serveBy("serve", Map.of()).token("pi");

            assertThat(owner.read("/groups/geo"))
                    .isEqualTo(JsonHttp.named(plain.commands.json("status").get("groups"), "geo"));
            assertThat(plain.nobody().get("/").body()).contains("portal.signIn");

            owner.change("/groups/geo/caps", Map.of("user", "ana", "usd", 25, "reason", "fairness"));
            await().atMost(Duration.ofMinutes(1))
                    .pollInterval(Duration.ofSeconds(1))
                    .until(() -> JsonHttp.named(owner.read("/groups/geo").get("users"), "ana")
                                    .path("available")
                                    .asInt()
                            == 25);
        }
    }

    @Test
    void theDescriptionNeedsNoTokenAndHasEveryRouteWithSchemasThatExist() {
        JsonNode api = lab.nobody().read("/openapi.json");

        assertThat(Portal.ROUTES)
                .filteredOn(Route::inApi)
                .allMatch(route ->
                        api.get("paths").get(route.path()).has(route.method().toLowerCase(Locale.ROOT)));
        assertThat(api.findValuesAsText("$ref"))
                .isNotEmpty()
                .allSatisfy(
                        reference -> assertThat(api.at(reference.substring(1)).isObject())
                                .as(reference)
                                .isTrue());
        String group =
                api.get("paths").get("/api/v1/groups/{group}").findValue("$ref").asText();
        assertThat(api.at(group.substring(1) + "/properties").fieldNames())
                .toIterable()
                .containsAll(lab.token("pi")
                        .read("/groups/geo")
                        .propertyStream()
                        .map(Map.Entry::getKey)
                        .toList());
    }

    @Test
    void aTokenExpiresCanBeRevokedAndIsStoredOnlyAsAHash() throws IOException {
        JsonNode brief = lab.commands.json("token pi@example.org --days 1");
        JsonNode revoked = lab.commands.json("token pi@example.org");
        List<Client> clients = Stream.of(brief, revoked)
                .map(token -> lab.nobody()
                        .with("Authorization", "Bearer " + token.get("token").asText()))
                .toList();
        assertThat(clients).allMatch(client -> client.get("/api/v1/me").statusCode() == 200);
        assertThat(clients.get(0).post("/tokens", Map.of("label", "another")).statusCode())
                .isEqualTo(403);
        lab.commands.run("export store.gz").output();
        try (InputStream store = new GZIPInputStream(Files.newInputStream(folder.resolve("store.gz")))) {
            assertThat(new String(store.readAllBytes(), UTF_8))
                    .contains(brief.get("id").asText())
                    .doesNotContain(brief.get("token").asText());
        }

        lab.commands
                .run("token pi@example.org --revoke " + revoked.get("id").asText())
                .output();
        lab.letTimePass(Duration.ofDays(1));

        assertThat(clients).allMatch(client -> client.get("/api/v1/me").statusCode() == 401);
        assertThat(lab.nobody()
                        .with("Authorization", "Bearer hpcb_0")
                        .get("/api/v1/me")
                        .statusCode())
                .isEqualTo(401);
    }

    @Test
    void aSessionThatIsForgedExpiredOrSignedOutIsRefused() {
        Client left = lab.session("pi");
        Client stayed = lab.session("pi");
        String token = lab.commands.run("token pi@example.org").output().strip();

        assertThat(left.postForm("/sign-out", Map.of("formKey", left.formKey())).statusCode())
                .isEqualTo(303);
        assertThat(Stream.of(
                                left,
                                stayed.with("Cookie", stayed.headers().get("Cookie") + "0"),
                                stayed.with("Cookie", "hpcbudget-session=" + token),
                                stayed)
                        .map(client -> client.get("/groups/geo").statusCode()))
                .containsExactly(401, 401, 401, 200);
        lab.letTimePass(Duration.ofHours(12));
        assertThat(stayed.get("/groups/geo").statusCode()).isEqualTo(401);
    }

    @Test
    void aPostFromAnotherSiteOrAnotherSessionChangesNothing() {
        Client admin = lab.session("admin");
        Map<String, String> form = Map.of("reason", "trick", "formKey", admin.formKey());

        assertThat(Stream.of(
                                admin.postForm("/groups/geo/freeze", Map.of("reason", "trick")),
                                admin.with("Origin", "https://elsewhere.example")
                                        .postForm("/groups/geo/freeze", form),
                                admin.with("Sec-Fetch-Site", "same-site").postForm("/groups/geo/freeze", form),
                                lab.session("admin").postForm("/groups/geo/freeze", form),
                                admin.post("/groups/geo/freeze", Map.of("reason", "trick")))
                        .map(HttpResponse::statusCode))
                .containsOnly(403);
        assertThat(admin.get("/groups/geo/freeze?reason=trick").statusCode()).isEqualTo(404);
        assertThat(admin.read("/changes").get("changes")).isEmpty();
        assertThat(admin.with("Origin", lab.url())
                        .postForm(
                                "/groups/geo/freeze",
                                Map.of("reason", "meant", "formKey", admin.formKey(), "back", "//elsewhere.example"))
                        .headers()
                        .firstValue("location"))
                .hasValue("/");
    }

    @Test
    void moneyThatTwoAdministratorsGrantTwiceArrivesOnce() {
        lab.commands.write("hpcbudget.yaml", PortalLab.YAML + "  administrators: [second@example.org]\n");
        Client owner = lab.token("pi");
        Map<String, Object> wish = Map.of("amount", 500, "reason", "a deadline", "id", "one");
        String id = owner.change("/groups/geo/requests", wish).get("id").asText();
        owner.change("/groups/geo/requests", wish);
        lab.cycle();
        assertThat(owner.read("/requests").get("requests")).hasSize(1);
        assertThat(owner.post(
                                "/groups/geo/requests/" + id + "/decision",
                                Map.of("decision", "accept", "reason", "mine"))
                        .statusCode())
                .isEqualTo(403);

        for (String approver : List.of("admin", "admin", "second")) {
            lab.token(approver)
                    .change(
                            "/groups/geo/requests/" + id + "/decision",
                            Map.of("decision", "accept", "reason", "agreed"));
        }
        lab.cycle().cycle();

        assertThat(owner.read("/groups/geo").get("available").decimalValue()).isEqualByComparingTo("6139.20");
        assertThat(lab.commands.run("audit").output()).contains("a deadline");
        assertThat(lab.token("second").read("/changes").at("/changes/0/refusal").asText())
                .contains("decided already");
        assertThat(lab.commands.mail().stream()
                        .filter(mail -> mail.subject().contains("$500.00 more"))
                        .map(mail -> mail.to() + " " + mail.subject().split(":", -1)[0]))
                .containsExactlyInAnyOrder(
                        "admin@example.org Please decide",
                        "second@example.org Please decide",
                        "pi@example.org Accepted");
    }

    @Test
    void aStudentsAcceptedRequestRaisesWhatTheCoursePaysForThem() {
        Client student = lab.token("cal");
        assertThat(student.read("/groups/cs101").at("/users/0/available").decimalValue())
                .isZero();
        String id = student.change("/groups/cs101/requests", Map.of("amount", 20, "reason", "project"))
                .get("id")
                .asText();
        lab.cycle()
                .token("lecturer")
                .change("/groups/cs101/requests/" + id + "/decision", Map.of("decision", "accept", "reason", "fine"));
        lab.cycle();

        assertThat(student.read("/groups/cs101").at("/users/0/available").decimalValue())
                .isEqualByComparingTo("16.40");
        assertThat(student.read("/groups/cs101").get("unfunded").decimalValue()).isZero();
    }

    @Test
    void aChangeMadeWhileACycleHoldsTheLeaseIsNeitherRefusedNorLost() {
        Client admin = lab.token("admin");
        try (LocalInstallation site = lab.open();
                StoreSession cycle = site.store().lease(Duration.ofMinutes(15))) {
            assertThat(admin.change("/groups/biology/freeze", Map.of("reason", "runaway"))
                            .get("state")
                            .asText())
                    .isEqualTo("waiting");
            new Repositories(cycle).cycles().begin(lab.instant());
        }
        lab.commands.run("run");

        assertThat(admin.read("/changes").at("/changes/0/state").asText()).isEqualTo("done");
        assertThat(lab.commands.run("audit").output()).containsPattern("admin@example.org +freeze biology +runaway");
    }

    @Test
    void aChangeIsRefusedIfItsAuthorLosesTheirRoleBeforeTheCycle() {
        Client deputy = lab.token("deputy");
        deputy.change("/groups/geo/caps", Map.of("user", "ana", "usd", 0, "reason", "spite"));
        lab.commands.write(
                "budgets.csv", Shell.read(folder.resolve("budgets.csv")).replace("deputy@example.org", ""));
        lab.cycle();

        assertThat(deputy.read("/changes").at("/changes/0/state").asText()).isEqualTo("refused");
        assertThat(deputy.get("/api/v1/groups/geo").statusCode()).isEqualTo(404);
    }

    @Test
    void namesAndReasonsStayTextInPagesAndDownloads() throws IOException {
        Client admin = lab.session("admin");
        String group = "/groups/" + Urls.encode(PortalLab.HOSTILE_GROUP);
        lab.token("rd").change(group + "/requests", Map.of("amount", 1, "reason", HOSTILE));
        lab.token("pi").change("/groups/geo/moves", Map.of("job", 101, "fund", "nih", "reason", HOSTILE));
        lab.token("finance").change("/months/2025-02/close", Map.of("reason", HOSTILE));
        lab.bill("2025-02-12", PortalLab.HOSTILE_GROUP, 5)
                .bill("2025-03-07", PortalLab.HOSTILE_GROUP, 5)
                .cycle();

        assertThat(List.of(
                        "/centre",
                        "/months/2025-02",
                        "/months/2025-03",
                        "/groups",
                        group,
                        group + "/jobs",
                        "/requests",
                        "/audit",
                        "/audit?by=" + Urls.encode(HOSTILE),
                        "/groups?groups.search=" + Urls.encode(HOSTILE)))
                .allSatisfy(path ->
                        assertThat(admin.get(path).body()).contains("&lt;").doesNotContain("<i>", "<script>alert"));
        assertThat(admin.get("/months/2025-02").body()).contains("&lt;script&gt;alert", "&lt;i&gt;one");
        assertThat(List.of(
                        "/groups/geo/statement.csv",
                        "/months/2025-02/chargeback.csv",
                        "/months/2025-02/summary.csv",
                        "/months/2025-02/journal.csv"))
                .allSatisfy(path -> assertThat(new String(admin.download(path), UTF_8))
                        .as(path)
                        .contains("'=NSF-111")
                        .doesNotContainPattern("(?m)(^|,)\"?="));
        assertThat(textCells(admin.download("/groups/geo/statement.xlsx")))
                .contains("=NSF-111")
                .anyMatch(text -> text.contains(HOSTILE));
        assertThat(textCells(admin.download("/months/2025-02/chargeback.xlsx")))
                .contains("=NSF-111", PortalLab.HOSTILE_GROUP)
                .anyMatch(text -> text.contains(HOSTILE));
        assertThat(admin.get("/api/v1" + group + "/statement.csv").headers().firstValue("content-disposition"))
                .hasValue("attachment; filename*=UTF-8''R%26D%20%3Ci%3Eone%3C%2Fi%3E-statement.csv");
    }

    @Test
    void anOpenMonthIsAsOldAsTheLastCycleThoughItsBillIsReadAfresh() {
        lab.letTimePass(Duration.ofMinutes(190)).bill("2025-03-11", "geo", 1000);
        assertThat(lab.session("finance").get("/months/2025-03").body())
                .containsPattern("Figures of 2025-03-12 09:0\\d UTC, 3 hours ago")
                .contains("The bill was read for this page", "$1,269.00");

        assertThat(lab.cycle().session("finance").get("/months/2025-03").body()).contains("Figures of 2025-03-12 12:1");
    }

    @Test
    void financeTiesAMonthToTheInvoiceAndGetsTheJournalOfTheCommand() {
        Client finance = lab.token("finance");
        assertThat(finance.read("/months/2025-02/chargeback?invoice=510"))
                .isEqualTo(lab.commands.json("chargeback --month 2025-02 --invoice 510"));
        assertThat(finance.get("/api/v1/months/2025-02/journal.csv").body()).contains("HPC-2025-02-DRAFT");

        finance.change("/months/2025-02/close", Map.of("invoice", 507, "reason", "agreed with AWS"));
        lab.cycle()
                .commands
                .run("chargeback --month 2025-02 --journal journal.csv")
                .output();

        assertThat(JsonHttp.named(finance.read("/months/2025-02/chargeback").get("bridge"), "unexplained")
                        .get("usd")
                        .decimalValue())
                .isEqualByComparingTo("7");
        assertThat(finance.get("/api/v1/months/2025-02/journal.csv").body())
                .isEqualTo(Shell.read(folder.resolve("journal.csv")))
                .doesNotContain("DRAFT");
        assertThat(lab.session("finance").get("/months/2025-02").body())
                .contains("closed by finance@example.org on 2025-03-12: agreed with AWS");
    }

    @Test
    void aJobWhoseNumberTwoClustersHaveIsMovedOnceItsClusterIsNamed(@TempDir Path other) throws IOException {
        try (PortalLab two = new PortalLab(other)) {
            two.commands
                    .write(
                            "hpcbudget.yaml",
                            PortalLab.YAML.replace(
                                    "usage: {file: jobs.txt}",
                                    "clusters: [{name: cpu, usage: {file: jobs.txt}}, {name: gpu, usage: {file: gpu.txt}}]"))
                    .write("gpu.txt", Shell.read(other.resolve("jobs.txt")).replace("03-03", "03-02"));
            Client owner = two.cycle().serveWithoutCycles(origin -> SignIn.NONE).token("pi");
            assertThat(owner.read("/groups/geo/jobs").findValuesAsText("cluster"))
                    .containsOnly("cpu", "gpu");
            assertThat(owner.post("/groups/geo/moves", Map.of("job", 101, "fund", "nih", "reason", "x"))
                            .body())
                    .contains("cpu, gpu each have a job 101");

            owner.change("/groups/geo/moves", Map.of("job", 101, "cluster", "cpu", "fund", "nih", "reason", "x"));
            two.cycle();

            assertThat(JsonHttp.named(owner.read("/groups/geo").get("funds"), "nih")
                            .get("spent")
                            .decimalValue())
                    .isEqualByComparingTo("107.20");
        }
    }

    @Test
    void aCycleThatIsRefusedLeavesTheGroupsOnTheirPages() {
        try (LocalInstallation site = lab.open();
                Repositories store = site.lease()) {
            CycleStatus last = store.cycles().lastCycle();
            store.cycles()
                    .save(last.withGroups(
                            last.groups().stream().map(GroupStatus::outdated).toList()));
        }

        assertThat(lab.token("admin").read("/groups").get("groups")).hasSize(5);
    }

    @Test
    void badInputIsRefusedWithItsFieldAndARemedy() {
        Client owner = lab.token("pi");

        assertThat(owner.post("/groups/geo/caps", Map.of("user", "ana", "usd", "1,000", "reason", "x"))
                        .body())
                .contains("usd: ", "write it as in 1250.50");
        assertThat(owner.post("/groups/geo/moves", Map.of("job", 104, "fund", "nih", "reason", "x"))
                        .body())
                .contains("no job 104");
        assertThat(Stream.of("", "[]", "null", "{", "{\"usd\": {}}")
                        .map(body -> owner.post("/api/v1/groups/geo/caps", "application/json", body)
                                .statusCode()))
                .containsOnly(400);
        assertThat(owner.post("/groups/geo/caps", Map.of("reason", "x".repeat(Request.MAX_BODY_BYTES)))
                        .statusCode())
                .isEqualTo(413);
        Client browser = lab.session("pi");
        assertThat(browser.postForm(
                                "/groups/geo/caps",
                                Map.of(
                                        "formKey",
                                        browser.formKey(),
                                        "user",
                                        "ana",
                                        "usd",
                                        "much",
                                        "reason",
                                        "typed once"))
                        .body())
                .contains("Cap in dollars: ", "value=\"typed once\"");
        assertThat(owner.read("/changes").get("changes")).isEmpty();
        assertThat(lab.commands.run("serve --listen 0.0.0.0").err()).contains("not loopback");
    }

    @Test
    void onePersonsRateIsLimitedUntilTheNextMinute() {
        RateLimit limit = new RateLimit();
        EmailAddress person = new EmailAddress("pi@example.org");
        IntStream.range(0, RateLimit.PER_MINUTE).forEach(count -> limit.count(person, Instant.EPOCH));

        assertThatThrownBy(() -> limit.count(person, Instant.EPOCH.plusSeconds(59)))
                .hasMessageContaining("300 requests a minute");
        limit.count(new EmailAddress("other@example.org"), Instant.EPOCH);
        limit.count(person, Instant.EPOCH.plusSeconds(60));
    }

    /** Those of every sheet. No cell may hold a formula. */
    private static List<String> textCells(byte[] xlsx) throws IOException {
        try (ReadableWorkbook workbook = new ReadableWorkbook(new ByteArrayInputStream(xlsx))) {
            List<Cell> cells = new ArrayList<>();
            for (Sheet sheet : workbook.getSheets().toList()) {
                sheet.read()
                        .forEach(row -> row.stream().filter(Objects::nonNull).forEach(cells::add));
            }
            assertThat(cells).extracting(Cell::getFormula).containsOnlyNulls();
            return cells.stream()
                    .filter(cell -> cell.getType() == CellType.STRING)
                    .map(Cell::asString)
                    .toList();
        }
    }
}
