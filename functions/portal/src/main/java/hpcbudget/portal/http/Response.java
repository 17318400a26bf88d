package hpcbudget.portal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcbudget.formats.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** An answer. Unless it says otherwise, it may not be cached, framed, or load anything from another site. */
public final class Response {
    private final int status;
    private final byte[] body;
    private final Map<String, String> headers = new TreeMap<>(Map.of(
            "cache-control",
            "no-store",
            "content-security-policy",
            "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
            "referrer-policy",
            "same-origin",
            "x-content-type-options",
            "nosniff"));
    private final List<String> cookies = new ArrayList<>();

    public Response(int status, String type, byte[] body) {
        this.status = status;
        this.body = body;
        headers.put("content-type", type);
    }

    public static Response html(int status, String page) {
        return new Response(status, "text/html; charset=utf-8", page.getBytes(UTF_8));
    }

    public static Response json(int status, Object value) {
        return new Response(status, "application/json", Json.bytes(value));
    }

    public static Response redirect(String location) {
        return html(303, "").with("location", location);
    }

    public static Response download(String name, String type, byte[] content) {
        return new Response(200, type, content)
                .with("content-disposition", "attachment; filename*=UTF-8''" + Urls.encode(name));
    }

    public Response with(String header, String value) {
        headers.put(header, value);
        return this;
    }

    public Response withCookie(String cookie) {
        cookies.add(cookie);
        return this;
    }

    public int status() {
        return status;
    }

    public Map<String, String> headers() {
        return headers;
    }

    public List<String> cookies() {
        return cookies;
    }

    public byte[] body() {
        return body;
    }
}
