package hpcbudget.portal.signin;

import hpcbudget.core.app.access.Credential;
import hpcbudget.core.app.portal.CredentialService;
import hpcbudget.core.app.portal.PortalSite;
import hpcbudget.core.app.portal.Visit;
import hpcbudget.portal.http.HttpException;
import hpcbudget.portal.http.Origin;
import hpcbudget.portal.http.Request;
import hpcbudget.portal.http.Response;
import java.util.Optional;

/** Knows a browser by its session's cookie, and a program by its token. */
public record Sessions(PortalSite site, Origin origin, SignIn signIn) {
    public static final String SIGN_OUT = "/sign-out";

    private static final String COOKIE = "session";

    /** Who has sent a request.
     *
     * @param formKey what the session's forms must send back, or empty for a token */
    public record Caller(Credential credential, String formKey) {}

    /** A request that has an Authorization header is judged by that alone. */
    public Optional<Caller> callerOf(Request request) {
        Optional<String> authorization = request.header("authorization");
        if (authorization.isPresent()) {
            return authorization
                    .filter(value -> value.regionMatches(true, 0, "Bearer ", 0, 7))
                    .flatMap(value -> site.credentials()
                            .check(Credential.Kind.TOKEN, value.substring(7).strip()))
                    .map(token -> new Caller(token, ""));
        }
        return origin.cookie(request, COOKIE)
                .flatMap(secret -> site.credentials()
                        .check(Credential.Kind.SESSION, secret)
                        .map(session -> new Caller(session, site.secrets().hash("form " + secret))));
    }

    /** A browser sends its cookie whoever made it ask, so a change must also show that one of our own pages did. */
    public void requireOwnForm(Caller caller, Request request) {
        if (caller.credential().kind() == Credential.Kind.SESSION
                && (origin.isForeign(request)
                        || !SecureSecrets.same(
                                caller.formKey(), request.values().getOrDefault("formKey", "")))) {
            throw new HttpException(
                    403,
                    "This form is from another site or an earlier session, so nothing was changed. Load the page again, and send it from there.");
        }
    }

    public Response finishSignIn(Request request) {
        SignIn.Arrival arrival = signIn.finish(request);
        if (!Visit.of(site, arrival.person()).roles().any()) {
            throw new HttpException(
                    403,
                    arrival.person()
                            + " is neither an owner nor a member of any group. Ask the administrator to add this address, or sign in with another.");
        }
        return Response.redirect(arrival.target())
                .withCookie(origin.setCookie(
                        COOKIE, site.credentials().session(arrival.person()).secret(), CredentialService.SESSION));
    }

    public Response signOut(Caller caller) {
        site.credentials().signOut(caller.credential());
        return Response.redirect("/signed-out").withCookie(origin.clearCookie(COOKIE));
    }
}
