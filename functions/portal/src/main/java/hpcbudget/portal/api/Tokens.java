package hpcbudget.portal.api;

import hpcbudget.core.app.access.Credential;
import hpcbudget.core.app.portal.CredentialService;
import hpcbudget.formats.api.PortalJson;
import hpcbudget.portal.http.HttpException;
import hpcbudget.portal.http.Response;
import hpcbudget.portal.route.Call;
import hpcbudget.portal.route.Parameter;
import hpcbudget.portal.route.Route;
import java.util.List;

/** A person's own API tokens. Only a session can make one, so a token that is stolen cannot outlive itself. */
public final class Tokens {
    public static final String PATH = "/tokens";
    public static final String REVOKE = "/tokens/{token}/revoke";
    public static final List<Parameter> NEW = List.of(
            Parameter.text("label", "What it is for"),
            Parameter.count("days", "Days until it expires; " + CredentialService.USUAL_TOKEN_DAYS + " if empty")
                    .optional());

    private Tokens() {}

    public static List<Route> routes() {
        return List.of(
                Route.json(
                        PATH,
                        "Your tokens that are valid.",
                        List.of(),
                        PortalJson.Tokens.class,
                        call -> new PortalJson.Tokens(call.visit().tokens().stream()
                                .map(token -> PortalJson.Token.of(token, null))
                                .toList())),
                new Route(
                        "POST",
                        Route.API + PATH,
                        "Make a token. It needs a browser's session.",
                        NEW,
                        PortalJson.Token.class,
                        call -> {
                            CredentialService.Issued issued = issue(call);
                            return Response.json(201, PortalJson.Token.of(issued.credential(), issued.secret()));
                        }),
                new Route(
                        "POST",
                        Route.API + REVOKE,
                        "Revoke one of your tokens.",
                        List.of(),
                        PortalJson.Token.class,
                        call -> Response.json(200, PortalJson.Token.of(revoke(call), null))));
    }

    public static CredentialService.Issued issue(Call call) {
        if (call.formKey().isEmpty()) {
            throw new HttpException(
                    403,
                    "A token cannot make another. Sign in to the portal, or ask the administrator to run hpcbudget token.");
        }
        return call.visit()
                .credentials()
                .token(
                        call.visit().roles().person(),
                        call.text("label"),
                        call.count("days", CredentialService.USUAL_TOKEN_DAYS));
    }

    public static Credential revoke(Call call) {
        return call.visit().credentials().revokeToken(call.visit().roles().person(), call.text("token"));
    }
}
