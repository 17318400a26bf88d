package hpcbudget.portal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;

import hpcbudget.core.app.portal.PortalSite;
import hpcbudget.core.app.portal.Visit;
import hpcbudget.core.common.BadInputException;
import hpcbudget.portal.api.Change;
import hpcbudget.portal.api.Downloads;
import hpcbudget.portal.api.Reads;
import hpcbudget.portal.api.Tokens;
import hpcbudget.portal.html.Block;
import hpcbudget.portal.html.Form;
import hpcbudget.portal.html.Links;
import hpcbudget.portal.html.Page;
import hpcbudget.portal.html.Paragraphs;
import hpcbudget.portal.html.Section;
import hpcbudget.portal.http.HttpException;
import hpcbudget.portal.http.Origin;
import hpcbudget.portal.http.RateLimit;
import hpcbudget.portal.http.Request;
import hpcbudget.portal.http.Response;
import hpcbudget.portal.http.Urls;
import hpcbudget.portal.page.Frame;
import hpcbudget.portal.page.Pages;
import hpcbudget.portal.route.Call;
import hpcbudget.portal.route.OpenApi;
import hpcbudget.portal.route.Route;
import hpcbudget.portal.signin.Sessions;
import hpcbudget.portal.signin.SignIn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Answers one request. Whatever is not listed here as public needs a session or a token. */
public final class Portal {
    /** Where two match, the longer is meant, since a group's name can have a slash in it. */
    public static final List<Route> ROUTES = Stream.of(
                    Pages.routes(), Reads.routes(), Downloads.routes(), Change.routes(), Tokens.routes())
            .flatMap(List::stream)
            .sorted(comparing((Route route) -> route.path().length()).reversed())
            .toList();

    private final PortalSite site;
    private final Sessions sessions;
    private final Consumer<RuntimeException> log;
    private final RateLimit rateLimit = new RateLimit();

    public Portal(PortalSite site, Origin origin, SignIn signIn, Consumer<RuntimeException> log) {
        this.site = site;
        this.sessions = new Sessions(site, origin, signIn);
        this.log = log;
    }

    public Response answer(Request request) {
        Response response;
        try {
            response = serve(request);
        } catch (RuntimeException failure) {
            response = refuse(request, Refusal.of(failure, log));
        }
        return sessions.origin().secure() ? response.with("strict-transport-security", "max-age=31536000") : response;
    }

    private Response serve(Request request) {
        if (request.body().getBytes(UTF_8).length > Request.MAX_BODY_BYTES) {
            throw new HttpException(413, "A request's body may have " + Request.MAX_BODY_BYTES + " bytes. Send less.");
        }
        return forAnyone(request)
                .or(() -> sessions.callerOf(request).map(caller -> forCaller(caller, request)))
                .orElseGet(() -> forNobody(request));
    }

    private static Response refuse(Request request, Refusal refusal) {
        return inApi(request)
                ? refusal.asJson()
                : Page.forNobody(refusal.title(), refusal.banner(List.of()), Links.one("Go to the front page", "/"))
                        .response(refusal.status());
    }

    private Optional<Response> forAnyone(Request request) {
        if (!request.method().equals("GET")) {
            return Optional.empty();
        }
        return switch (request.path()) {
            case Route.API + "/openapi.json" -> Optional.of(Response.json(200, OpenApi.of(ROUTES)));
            case SignIn.FINISH -> Optional.of(sessions.finishSignIn(request));
            case "/signed-out" ->
                Optional.of(Page.forNobody(
                                "You are signed out",
                                new Paragraphs(
                                        "On a computer that others use, close the browser too, since your provider may still know it."),
                                Links.one("Sign in again", "/"))
                        .response(200));
            default -> Assets.at(request.path());
        };
    }

    private Response forNobody(Request request) {
        if (inApi(request)) {
            throw new HttpException(
                    401,
                    "Send a token that is valid, as in Authorization: Bearer TOKEN. The portal's page for your account makes one.");
        }
        if (request.changes()) {
            throw new HttpException(401, "Your session has ended, so nothing was changed. Sign in again.");
        }
        return sessions.signIn().begin(request.target());
    }

    private Response forCaller(Sessions.Caller caller, Request request) {
        rateLimit.count(caller.credential().person(), site.clock().instant());
        if (request.changes()) {
            sessions.requireOwnForm(caller, request);
            if (request.path().equals(Sessions.SIGN_OUT)) {
                return sessions.signOut(caller);
            }
        }
        Visit visit = Visit.of(site, caller.credential().person());
        for (Route route : ROUTES) {
            Optional<Map<String, String>> variables =
                    route.method().equals(request.method()) ? route.match(request.path()) : Optional.empty();
            if (variables.isPresent()) {
                Map<String, String> values = new HashMap<>(request.values());
                values.putAll(variables.get());
                return call(route, new Call(visit, request, values, caller.formKey()));
            }
        }
        throw new HttpException(404, "There is nothing to " + request.method() + " at this address.");
    }

    /** A form that is refused comes back with what was typed into it. */
    private Response call(Route route, Call call) {
        try {
            return route.handler().apply(call.checked(route.parameters()));
        } catch (BadInputException failure) {
            if (route.inApi()) {
                throw failure;
            }
            Refusal refusal = Refusal.of(failure, log);
            List<Block> blocks = new ArrayList<>(List.of(refusal.banner(route.parameters())));
            if (call.request().changes() && refusal.status() == 400) {
                blocks.add(new Section(
                        route.summary(),
                        Form.post(call, "", Urls.path(call.request().path()), route.parameters(), "Try again")));
            }
            blocks.add(Links.one("Go back", Urls.local(call.text("back"))));
            return Frame.around(call, refusal.title(), blocks).response(refusal.status());
        }
    }

    private static boolean inApi(Request request) {
        return request.path().startsWith("/api/");
    }
}
