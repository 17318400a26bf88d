package hpcbudget.aws.portal;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcbudget.portal.http.Request;
import hpcbudget.portal.http.Response;
import java.net.URLDecoder;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request in version 2.0 of API Gateway's payload format, which has cookies apart from the other headers. */
public record HttpEvent(
        String rawPath,
        String rawQueryString,
        @Nullable List<String> cookies,
        Map<String, String> headers,
        RequestContext requestContext,
        @Nullable String body,
        boolean isBase64Encoded) {
    public record RequestContext(Http http) {}

    public record Http(String method) {}

    public record Reply(
            int statusCode, Map<String, String> headers, List<String> cookies, String body, boolean isBase64Encoded) {
        public static Reply of(Response response) {
            return new Reply(
                    response.status(),
                    response.headers(),
                    response.cookies(),
                    Base64.getEncoder().encodeToString(response.body()),
                    true);
        }
    }

    public Request toRequest() {
        Map<String, String> all = new HashMap<>(headers);
        if (cookies != null) {
            all.put("cookie", String.join("; ", cookies));
        }
        String text = body == null
                ? ""
                : isBase64Encoded ? new String(Base64.getDecoder().decode(body), UTF_8) : body;
        // In a path, a plus is a plus; and a per cent sign that begins no escape has been decoded already.
        String path = URLDecoder.decode(
                rawPath.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
        return new Request(requestContext.http().method(), path, rawQueryString, all, text);
    }
}
