package hpcbudget.tests.portal;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.portal.Portal;
import hpcbudget.portal.http.Urls;
import hpcbudget.portal.route.Parameter;
import hpcbudget.portal.route.Route;
import hpcbudget.portal.signin.SignIn;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tries every route as every kind of person. A route that has no line here fails the test. */
class AccessTest {
    /** In the order of the columns below. The group is geo, whose member is ana; the stranger has no role. */
    private static final List<String> PEOPLE = List.of("stranger", "other", "ana", "pi", "deputy", "finance", "admin");

    /** A line that begins with "both" stands for a page's route and for the API's at the same path. */
    private static final String EXPECTED = """
        page GET  /                                           ok  ok  ok  ok  ok  ok  ok
        page GET  /account                                    ok  ok  ok  ok  ok  ok  ok
        page GET  /jobs                                       ok  ok  ok  ok  ok  ok  ok
        page GET  /months                                     403 403 403 403 403 ok  ok
        page GET  /months/{month}                             403 403 403 403 403 ok  ok
        api  GET  /me                                         ok  ok  ok  ok  ok  ok  ok
        api  GET  /changes                                    ok  ok  ok  ok  ok  ok  ok
        api  GET  /tokens                                     ok  ok  ok  ok  ok  ok  ok
        both POST /tokens                                     ok  ok  ok  ok  ok  ok  ok
        both POST /tokens/{token}/revoke                      404 404 404 ok  404 404 404
        both GET  /groups                                     ok  ok  ok  ok  ok  ok  ok
        both GET  /requests                                   ok  ok  ok  ok  ok  ok  ok
        both GET  /centre                                     403 403 403 403 403 ok  ok
        both GET  /audit                                      403 403 403 403 403 ok  ok
        both GET  /groups/{group}                             404 404 ok  ok  ok  ok  ok
        both GET  /groups/{group}/jobs                        404 404 ok  ok  ok  ok  ok
        api  GET  /groups/{group}/spending                    404 404 ok  ok  ok  ok  ok
        api  GET  /groups/{group}/quote                       404 404 ok  ok  ok  ok  ok
        api  GET  /groups/{group}/statement                   404 404 ok  ok  ok  ok  ok
        api  GET  /groups/{group}/statement.csv               404 404 ok  ok  ok  ok  ok
        api  GET  /groups/{group}/statement.xlsx              404 404 ok  ok  ok  ok  ok
        both POST /groups/{group}/caps                        404 404 403 ok  ok  403 ok
        both POST /groups/{group}/moves                       404 404 403 ok  ok  403 ok
        both POST /groups/{group}/boosts                      404 404 403 403 403 403 400
        both POST /groups/{group}/freeze                      404 404 403 403 403 403 ok
        both POST /groups/{group}/unfreeze                    404 404 403 403 403 403 ok
        both POST /groups/{group}/grants                      404 404 403 403 403 403 ok
        both POST /groups/{group}/requests                    404 404 ok  ok  ok  403 403
        both POST /groups/{group}/requests/{request}/decision 404 404 403 ok  ok  403 ok
        api  GET  /months/{month}/chargeback                  403 403 403 403 403 ok  ok
        api  GET  /months/{month}/chargeback.csv              403 403 403 403 403 ok  ok
        api  GET  /months/{month}/chargeback.xlsx             403 403 403 403 403 ok  ok
        api  GET  /months/{month}/summary.csv                 403 403 403 403 403 ok  ok
        api  GET  /months/{month}/journal.csv                 403 403 403 403 403 ok  ok
        both POST /months/{month}/close                       403 403 403 403 403 ok  ok
        """;

    /** What each must never be shown: other groups, their department, and for a member the other members. */
    private static final Map<String, List<String>> HIDDEN = Map.of(
            "stranger", List.of("biology", "sciences", "cs101", "leopold", "nsf"),
            "other", List.of("sciences", "cs101", "leopold", "nsf"),
            "ana", List.of("biology", "sciences", "cs101", "kimberly", "leopold"),
            "pi", List.of("biology", "sciences", "cs101", "kimberly"));

    private static final Map<String, String> VALUES = Map.of(
            "usd",
            "100",
            "amount",
            "10",
            "user",
            "ana",
            "job",
            "101",
            "fund",
            "nih",
            "reason",
            "why not",
            "until",
            "2025-03-31",
            "decision",
            "accept",
            "label",
            "a script",
            "cpus",
            "4");

    @TempDir
    private Path folder;

    @Test
    void everyRouteAnswersEachPersonAsTheirRolesAllow() throws IOException {
        try (PortalLab lab = new PortalLab(folder).cycle().serveWithoutCycles(origin -> SignIn.NONE)) {
            lab.commands.run("cap geo ana --usd 200 --reason fairness").output();
            String request = lab.token("ana")
                    .change("/groups/geo/requests", Map.of("amount", 5, "reason", "thesis"))
                    .get("id")
                    .asText();
            lab.cycle();
            Map<String, Client> sessions = PEOPLE.stream().collect(toMap(name -> name, lab::session));
            Map<String, String> formKeys = PEOPLE.stream()
                    .collect(toMap(name -> name, name -> sessions.get(name).formKey()));
            Map<String, List<String>> expected = expected();
            SoftAssertions softly = new SoftAssertions();

            assertThat(Portal.ROUTES.stream().map(AccessTest::name))
                    .containsExactlyInAnyOrderElementsOf(expected.keySet());
            for (Route route : Portal.ROUTES) {
                String token = route.path().contains("{token}")
                        ? lab.commands.json("token pi@example.org").get("id").asText()
                        : "";
                String path = route.path()
                        .replace("{month}", "2025-02")
                        .replace("{request}", request)
                        .replace("{token}", token);
                String own = path.replace("{group}", "geo");
                softly.assertThat(ask(lab.nobody(), "", route, own).statusCode())
                        .as(name(route) + " as nobody")
                        .isEqualTo(401);
                for (String person : PEOPLE) {
                    String as = name(route) + " as " + person;
                    HttpResponse<String> answer = ask(sessions.get(person), formKeys.get(person), route, own);
                    softly.assertThat(answer.statusCode() < 400 ? "ok" : "" + answer.statusCode())
                            .as(as + ": " + (route.inApi() ? answer.body() : ""))
                            .isEqualTo(expected.get(name(route)).get(PEOPLE.indexOf(person)));
                    HIDDEN.getOrDefault(person, List.of())
                            .forEach(secret -> softly.assertThat(answer.body().contains(secret))
                                    .as(as + " shows " + secret)
                                    .isFalse());
                    if (answer.statusCode() == 404 && !own.equals(path)) {
                        softly.assertThat(withoutIds(answer.body()))
                                .as(as + " differs for a group that does not exist")
                                .isEqualTo(withoutIds(ask(
                                                        sessions.get(person),
                                                        formKeys.get(person),
                                                        route,
                                                        path.replace("{group}", "nowhere"))
                                                .body())
                                        .replace("nowhere", "geo"));
                    }
                }
            }
            for (String own : List.of(
                    "/groups/biology",
                    "/groups/biology/jobs?cpus=9999&hours=1",
                    "/api/v1/groups/biology",
                    "/api/v1/groups/biology/statement")) {
                HttpResponse<String> answer = sessions.get("other").get(own);
                softly.assertThat(answer.statusCode()).as(own).isEqualTo(200);
                softly.assertThat(answer.body()).as(own).doesNotContain("sciences");
            }
            softly.assertAll();
        }
    }

    private static HttpResponse<String> ask(Client client, String formKey, Route route, String path) {
        Map<String, String> values = new HashMap<>(route.parameters().stream()
                .filter(Parameter::required)
                .collect(toMap(Parameter::name, each -> VALUES.getOrDefault(each.name(), "1"))));
        if (route.method().equals("GET")) {
            return client.get(Urls.with(path, values));
        }
        values.put("formKey", formKey);
        return client.postForm(path, values);
    }

    private static Map<String, List<String>> expected() {
        Map<String, List<String>> routes = new HashMap<>();
        EXPECTED.lines().map(line -> List.of(line.strip().split(" +", -1))).forEach(cells -> {
            List<String> statuses = cells.subList(3, cells.size());
            if (!cells.get(0).equals("api")) {
                routes.put(cells.get(1) + " " + cells.get(2), statuses);
            }
            if (!cells.get(0).equals("page")) {
                routes.put(cells.get(1) + " " + Route.API + cells.get(2), statuses);
            }
        });
        return routes;
    }

    private static String name(Route route) {
        return route.method() + " " + route.path();
    }

    private static String withoutIds(String page) {
        return page.replaceAll("name=\"id\" value=\"[^\"]*", "");
    }
}
