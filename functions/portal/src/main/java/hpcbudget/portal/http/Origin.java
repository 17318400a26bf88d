package hpcbudget.portal.http;

import java.time.Duration;
import java.util.Optional;

/** Where people reach the portal, such as https://budget.example.edu. Its cookies are for that host alone. */
public record Origin(String url) {
    public boolean secure() {
        return url.startsWith("https://");
    }

    /** Whether a browser says that the request was made by a page of another site. */
    public boolean isForeign(Request request) {
        return request.header("origin")
                        .filter(origin -> !origin.equalsIgnoreCase(url))
                        .isPresent()
                || request.header("sec-fetch-site")
                        .filter(site -> !site.equals("same-origin"))
                        .isPresent();
    }

    public Optional<String> cookie(Request request, String name) {
        return request.cookie(cookieName(name));
    }

    public String setCookie(String name, String value, Duration life) {
        return cookieName(name) + "=" + value + "; Max-Age=" + life.toSeconds() + "; Path=/; HttpOnly; SameSite=Lax"
                + (secure() ? "; Secure" : "");
    }

    public String clearCookie(String name) {
        return setCookie(name, "", Duration.ZERO);
    }

    /** The prefix keeps other hosts of a university's domain from setting it. */
    private String cookieName(String name) {
        return (secure() ? "__Host-" : "") + "hpcbudget-" + name;
    }
}
