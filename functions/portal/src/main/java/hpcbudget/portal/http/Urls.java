package hpcbudget.portal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.net.URLEncoder;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes addresses out of people's text. */
public final class Urls {
    private Urls() {}

    public static String encode(Object text) {
        return URLEncoder.encode(text.toString(), UTF_8).replace("+", "%20");
    }

    public static String path(String decoded) {
        return encode(decoded).replace("%2F", "/");
    }

    /** Values that are empty are left out. */
    public static String with(String path, Map<String, String> values) {
        String query = new TreeMap<>(values)
                .entrySet().stream()
                        .filter(value -> !value.getValue().isEmpty())
                        .map(value -> encode(value.getKey()) + "=" + encode(value.getValue()))
                        .collect(joining("&"));
        return query.isEmpty() ? path : path + "?" + query;
    }

    /** The address if it is one of this site's, and otherwise the front page. */
    public static String local(@Nullable String target) {
        return target != null && target.matches("/(?![/\\\\])[!-~]*") ? target : "/";
    }
}
