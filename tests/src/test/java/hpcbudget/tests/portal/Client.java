package hpcbudget.tests.portal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.portal.http.Urls;
import hpcbudget.tests.lab.JsonHttp;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Makes requests with the same headers each time, and follows no redirect. */
public record Client(String url, Map<String, String> headers) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    Client with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Client(url, more);
    }

    public HttpResponse<String> get(String path) {
        return send(path, HttpRequest.newBuilder());
    }

    byte[] download(String path) {
        HttpResponse<byte[]> response =
                send("/api/v1" + path, HttpRequest.newBuilder(), HttpResponse.BodyHandlers.ofByteArray());
        assertThat(response.statusCode()).as(path).isEqualTo(200);
        return response.body();
    }

    JsonNode read(String path) {
        HttpResponse<String> response = get("/api/v1" + path);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return JsonHttp.parse(response.body());
    }

    HttpResponse<String> post(String path, Map<String, ?> values) {
        return post("/api/v1" + path, "application/json", JsonHttp.json(values));
    }

    /** Posts a change, which must be accepted. */
    JsonNode change(String path, Map<String, ?> values) {
        HttpResponse<String> response = post(path, values);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(202);
        return JsonHttp.parse(response.body());
    }

    HttpResponse<String> postForm(String path, Map<String, String> values) {
        return post(
                path, "application/x-www-form-urlencoded", Urls.with("", values).replace("?", ""));
    }

    HttpResponse<String> post(String path, String type, String body) {
        return send(
                path,
                HttpRequest.newBuilder().header("Content-Type", type).POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    /** What this session's pages put into their forms. */
    String formKey() {
        return formKeyIn(get("/account").body());
    }

    static String formKeyIn(String page) {
        return Pattern.compile("name=\"formKey\" value=\"(\\w+)")
                .matcher(page)
                .results()
                .map(match -> match.group(1))
                .findFirst()
                .orElse("");
    }

    private HttpResponse<String> send(String path, HttpRequest.Builder request) {
        return send(path, request, HttpResponse.BodyHandlers.ofString());
    }

    private <T> HttpResponse<T> send(String path, HttpRequest.Builder request, HttpResponse.BodyHandler<T> body) {
        headers.forEach(request::header);
        try {
            return HTTP.send(request.uri(URI.create(url + path)).build(), body);
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
