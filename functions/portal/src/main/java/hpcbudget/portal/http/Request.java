package hpcbudget.portal.http;

import com.nimbusds.oauth2.sdk.util.URLUtils;
import hpcbudget.formats.json.Json;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A request, as either server has received it.
 *
 * @param path decoded
 * @param query as it was sent
 * @param headers by names in lower case
 */
public record Request(String method, String path, String query, Map<String, String> headers, String body) {
    public static final int MAX_BODY_BYTES = 16_384;

    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.get(name));
    }

    public Optional<String> cookie(String name) {
        return header("cookie").stream()
                .flatMap(all -> Stream.of(all.split(";", -1)))
                .map(String::strip)
                .filter(pair -> pair.startsWith(name + "="))
                .map(pair -> pair.substring(name.length() + 1))
                .findFirst();
    }

    public boolean changes() {
        return method.equals("POST");
    }

    /** The path and query, for coming back to. */
    public String target() {
        return Urls.path(path) + (query.isEmpty() ? "" : "?" + query);
    }

    /** The query's values, or for a POST those of its form or JSON object. */
    public Map<String, String> values() {
        boolean json = header("content-type")
                .filter(type -> type.startsWith("application/json"))
                .isPresent();
        Map<String, String> values = new LinkedHashMap<>();
        try {
            if (changes() && json) {
                values.putAll(Json.scalars(body));
            } else {
                URLUtils.parseParameters(changes() ? body : query).forEach((name, all) -> values.put(name, all.get(0)));
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new HttpException(
                    400,
                    json
                            ? "The body cannot be read. Send one JSON object of texts and numbers."
                            : "The request is not URL-encoded. Encode each % as %25.");
        }
        return values;
    }
}
