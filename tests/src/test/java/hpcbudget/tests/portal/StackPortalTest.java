package hpcbudget.tests.portal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.store.StoreSession;
import hpcbudget.tests.lab.DeployedStack;
import hpcbudget.tests.lab.JsonHttp;
import hpcbudget.tests.lab.PackagedFunction;
import hpcbudget.tests.lab.SynthesizedStack;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged function serves the portal under the runtime client, with what its synthesized role allows and no more. */
@Tag("slow")
class StackPortalTest {
    private static final String YAML = """
   budgets: budgets.csv
   corePrice: {usdPerWeek: 10}
   costs: {costExplorer: {tag: BusinessUnit}}
   portal: {administrators: [admin@example.org]}
   """;

    @AutoClose
    private final DeployedStack stack = new DeployedStack(SynthesizedStack.withPortal());

    @TempDir
    private Path folder;

    private PackagedFunction function;
    private List<String> cookies = List.of();

    private record Reply(int status, String location, String body) {}

    @Test
    void anAdministratorSignsInReadsEveryPageAndFreezesAGroupDuringACycle() throws IOException {
        stack.configure(YAML, "group,weeklyBudget,owner,account\ngeo,700,pi@example.org,\nR&D one,100,,rd\n");
        stack.costs.bill("2025-03-04", "60", "BusinessUnit", "geo");
        stack.run(stack.now());
        try (Provider provider = new Provider(folder);
                PackagedFunction portal = stack.packagedPortal(provider.issuer())) {
            function = portal;
            assertThat(get("/api/v1/groups/geo").status()).isEqualTo(401);
            signIn("admin");

            Map.of(
                            "/groups/geo",
                            "$700.00",
                            "/groups/R%26D%20one",
                            "$100.00",
                            "/groups/geo/jobs?cpus=4&hours=1",
                            "It would cost",
                            "/centre",
                            "Need attention",
                            "/requests",
                            "Nobody has asked",
                            "/audit",
                            "set budget of geo",
                            "/months/2025-03",
                            "HPC use 2025-03",
                            "/api/v1/groups/geo/statement.csv",
                            "date,kind",
                            "/api/v1/months/2025-03/chargeback.xlsx",
                            "PK",
                            "/assets/uplot.js",
                            "uPlot")
                    .forEach((path, text) -> assertThat(get(path).body())
                            .as(() -> path + portal.log())
                            .contains(text));

            try (StoreSession cycle = stack.store(stack::now).lease(Duration.ofMinutes(15))) {
                assertThat(post("/groups/geo/freeze", "reason=runaway").status())
                        .isEqualTo(303);
                new Repositories(cycle).cycles().begin(stack.now());
            }
            assertThat(get("/groups/geo").body()).contains("Recorded: Freeze geo");
            assertThat(stack.runRequestedCycles()).hasSize(1);
            assertThat(get("/groups/geo").body()).contains("Done: Freeze geo", "would be frozen");

            assertThat(post("/tokens", "label=script").body()).contains("hpcb_");
            List<String> session = cookies;
            assertThat(post("/sign-out", "").location()).isEqualTo("/signed-out");
            cookies = session;
            assertThat(get("/api/v1/groups/geo").status()).isEqualTo(401);
        }
    }

    private void signIn(String name) {
        String back = new Client("", Map.of())
                .postForm(
                        get("/").location(), Map.of("username", name, "claims", JsonHttp.json(Provider.verified(name))))
                .headers()
                .firstValue("location")
                .orElseThrow();
        assertThat(back).startsWith(SynthesizedStack.PORTAL_URL);
        assertThat(get(back.substring(SynthesizedStack.PORTAL_URL.length())).location())
                .as(function::log)
                .isEqualTo("/");
    }

    private Reply get(String target) {
        return send("GET", target, "");
    }

    private Reply post(String path, String form) {
        return send(
                "POST",
                path,
                form + "&formKey=" + Client.formKeyIn(get("/account").body()));
    }

    /** As API Gateway sends it, in version 2.0 of its format. */
    private Reply send(String method, String target, String form) {
        URI address = URI.create(target);
        JsonNode reply = function.invoke(JsonHttp.json(Map.of(
                "version",
                "2.0",
                "routeKey",
                "$default",
                "rawPath",
                address.getRawPath(),
                "rawQueryString",
                Objects.toString(address.getRawQuery(), ""),
                "cookies",
                cookies,
                "headers",
                Map.of("content-type", "application/x-www-form-urlencoded", "origin", SynthesizedStack.PORTAL_URL),
                "requestContext",
                Map.of("http", Map.of("method", method), "stage", "$default"),
                "body",
                Base64.getEncoder().encodeToString(form.getBytes(UTF_8)),
                "isBase64Encoded",
                true)));
        assertThat(reply.has("statusCode")).as(reply::toString).isTrue();
        List<String> set = JsonHttp.texts(reply.get("cookies"));
        if (!set.isEmpty()) {
            assertThat(set).allSatisfy(cookie -> assertThat(cookie).contains("Secure", "HttpOnly"));
            cookies = set.stream().map(cookie -> cookie.split(";", -1)[0]).toList();
        }
        return new Reply(
                reply.get("statusCode").asInt(),
                reply.at("/headers/location").asText(),
                new String(Base64.getDecoder().decode(reply.get("body").asText()), UTF_8));
    }
}
