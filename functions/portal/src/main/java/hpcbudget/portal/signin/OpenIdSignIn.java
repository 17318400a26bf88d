package hpcbudget.portal.signin;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.util.Base64URL;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.GeneralException;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.UserInfoRequest;
import com.nimbusds.openid.connect.sdk.UserInfoResponse;
import com.nimbusds.openid.connect.sdk.UserInfoSuccessResponse;
import com.nimbusds.openid.connect.sdk.claims.ClaimsSet;
import com.nimbusds.openid.connect.sdk.claims.IDTokenClaimsSet;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import hpcbudget.core.app.portal.Secrets;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.Text;
import hpcbudget.portal.http.HttpException;
import hpcbudget.portal.http.Origin;
import hpcbudget.portal.http.Request;
import hpcbudget.portal.http.Response;
import hpcbudget.portal.http.Urls;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Signs in through OpenID Connect's authorization code flow, with PKCE. Only a verified mail address is a person. */
public final class OpenIdSignIn implements SignIn {
    private static final Secrets SECRETS = new SecureSecrets();
    private static final String COOKIE = "sign-in";
    private static final Duration TIME_TO_SIGN_IN = Duration.ofMinutes(15);
    private static final int TIMEOUT_MILLIS = 8_000;

    /**
     * The portal's registration with a provider.
     *
     * @param secret nothing for a public client
     * @param verifiedDomains domains whose addresses the provider itself gives out, for one that sends no email_verified
     */
    public record Client(String issuer, String id, Optional<String> secret, List<String> verifiedDomains) {}

    /** One secret in the browser's cookie ties the provider's answer to the browser that asked. */
    private record Attempt(String secret) {
        State state() {
            return new State(SECRETS.hash("state " + secret));
        }

        Nonce nonce() {
            return new Nonce(SECRETS.hash("nonce " + secret));
        }

        CodeVerifier verifier() {
            return new CodeVerifier(SECRETS.hash("verifier " + secret));
        }
    }

    private final Client client;
    private final Origin origin;
    private @Nullable OIDCProviderMetadata discovered;

    public OpenIdSignIn(Client client, Origin origin) {
        this.client = client;
        this.origin = origin;
    }

    @Override
    public Response begin(String target) {
        Attempt attempt = new Attempt(SECRETS.random());
        AuthenticationRequest request = new AuthenticationRequest.Builder(
                        ResponseType.CODE, new Scope("openid", "email"), new ClientID(client.id()), returnAddress())
                .endpointURI(provider().getAuthorizationEndpointURI())
                .state(attempt.state())
                .nonce(attempt.nonce())
                .codeChallenge(attempt.verifier(), CodeChallengeMethod.S256)
                .build();
        return Response.redirect(request.toURI().toString())
                .withCookie(
                        origin.setCookie(COOKIE, attempt.secret() + "." + Base64URL.encode(target), TIME_TO_SIGN_IN));
    }

    @Override
    public Arrival finish(Request request) {
        List<String> cookie = List.of(origin.cookie(request, COOKIE).orElse("").split("[.]", 2));
        Attempt attempt = new Attempt(cookie.get(0));
        Map<String, String> answer = request.values();
        if (cookie.size() != 2 || !SecureSecrets.same(attempt.state().getValue(), answer.getOrDefault("state", ""))) {
            throw new HttpException(
                    401, "This sign-in was not begun in this browser, or it took too long. Sign in again.");
        }
        String code = answer.getOrDefault("code", "");
        if (code.isBlank()) {
            throw refused(answer.getOrDefault("error", "no code"));
        }
        return new Arrival(
                verifiedAddress(claims(new AuthorizationCode(code), attempt)),
                Urls.local(new Base64URL(cookie.get(1)).decodeToString()));
    }

    /** Those of the ID token, or of the provider's UserInfo where the token has no address. */
    private ClaimsSet claims(AuthorizationCode code, Attempt attempt) {
        OIDCProviderMetadata provider = provider();
        ClientID id = new ClientID(client.id());
        AuthorizationCodeGrant grant = new AuthorizationCodeGrant(code, returnAddress(), attempt.verifier());
        TokenRequest exchange = client.secret()
                .map(secret -> new TokenRequest.Builder(
                        provider.getTokenEndpointURI(), new ClientSecretBasic(id, new Secret(secret)), grant))
                .orElseGet(() -> new TokenRequest.Builder(provider.getTokenEndpointURI(), id, grant))
                .build();
        try {
            TokenResponse response = OIDCTokenResponseParser.parse(send(exchange.toHTTPRequest()));
            if (!(response instanceof OIDCTokenResponse success)
                    || success.getOIDCTokens().getIDToken() == null) {
                throw refused(
                        response.indicatesSuccess()
                                ? "no ID token"
                                : String.valueOf(response.toErrorResponse()
                                        .getErrorObject()
                                        .getCode()));
            }
            IDTokenClaimsSet token = new IDTokenValidator(
                            provider.getIssuer(),
                            id,
                            JWSAlgorithm.RS256,
                            provider.getJWKSetURI().toURL(),
                            new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS))
                    .validate(success.getOIDCTokens().getIDToken(), attempt.nonce());
            if (token.getStringClaim("email") != null || provider.getUserInfoEndpointURI() == null) {
                return token;
            }
            UserInfoResponse info = UserInfoResponse.parse(send(new UserInfoRequest(
                            provider.getUserInfoEndpointURI(),
                            success.getOIDCTokens().getAccessToken())
                    .toHTTPRequest()));
            return info instanceof UserInfoSuccessResponse found
                            && found.getUserInfo() != null
                            && found.getUserInfo().getSubject().equals(token.getSubject())
                    ? found.getUserInfo()
                    : token;
        } catch (BadJOSEException | JOSEException | ParseException e) {
            throw refused(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw unreachable(e);
        }
    }

    private EmailAddress verifiedAddress(ClaimsSet claims) {
        EmailAddress address;
        try {
            address = new EmailAddress(String.valueOf(claims.getStringClaim("email")));
        } catch (IllegalArgumentException e) {
            throw new HttpException(
                    403,
                    "Your provider gave no usable mail address. Ask its administrator to release the claim email to this portal.");
        }
        // Cognito sends the truth value as text in some answers.
        Object verified = claims.getClaim("email_verified");
        if (verified == null
                ? client.verifiedDomains().stream().noneMatch(address.domain()::equalsIgnoreCase)
                : !verified.toString().equals("true")) {
            throw new HttpException(
                    403,
                    "Your provider has not verified that " + address
                            + " is yours. Verify it there, and sign in again.");
        }
        return address;
    }

    private synchronized OIDCProviderMetadata provider() {
        if (discovered == null) {
            try {
                discovered = OIDCProviderMetadata.resolve(new Issuer(client.issuer()), TIMEOUT_MILLIS, TIMEOUT_MILLIS);
            } catch (GeneralException | IOException e) {
                throw unreachable(e);
            }
        }
        return discovered;
    }

    private URI returnAddress() {
        return URI.create(origin.url() + FINISH);
    }

    private static HTTPResponse send(HTTPRequest request) throws IOException {
        request.setConnectTimeout(TIMEOUT_MILLIS);
        request.setReadTimeout(TIMEOUT_MILLIS);
        return request.send();
    }

    private static HttpException refused(String cause) {
        return new HttpException(
                401,
                "Your provider's answer does not sign you in (" + Text.oneLine(cause)
                        + "). Sign in again, and tell the administrator if this repeats.");
    }

    private HttpException unreachable(Exception cause) {
        return new HttpException(
                502,
                "The provider " + client.issuer() + " cannot be used (" + cause.getMessage()
                        + "). Try again later, and tell the administrator if this repeats.");
    }
}
