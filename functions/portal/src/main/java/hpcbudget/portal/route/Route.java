package hpcbudget.portal.route;

import static java.util.stream.Collectors.toMap;

import hpcbudget.portal.http.Response;
import hpcbudget.portal.http.Urls;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One thing that a signed-in person can ask for.
 *
 * @param path with {name} for each part that varies
 * @param answer the record that its JSON is, or byte[] for a page or a file
 */
public record Route(
        String method,
        String path,
        String summary,
        List<Parameter> parameters,
        Class<?> answer,
        Function<Call, Response> handler) {
    public static final String API = "/api/v1";

    private static final Pattern VARIABLE = Pattern.compile("[{](\\w+)}");

    public static <T> Route json(
            String path, String summary, List<Parameter> parameters, Class<T> answer, Function<Call, T> read) {
        return new Route("GET", API + path, summary, parameters, answer, call -> Response.json(200, read.apply(call)));
    }

    public static Route file(String path, String summary, List<Parameter> parameters, Function<Call, Response> read) {
        return new Route("GET", API + path, summary, parameters, byte[].class, read);
    }

    public boolean inApi() {
        return path.startsWith(API + "/");
    }

    public List<String> variables() {
        return VARIABLE.matcher(path).results().map(match -> match.group(1)).toList();
    }

    /** The values of its variables in a path that it matches. Only a group's name can have a slash in it. */
    public Optional<Map<String, String>> match(String requested) {
        Matcher matcher = Pattern.compile(VARIABLE.matcher(path)
                        .replaceAll(variable -> "(?<$1>" + (variable.group(1).equals("group") ? ".+)" : "[^/]+)")))
                .matcher(requested);
        return matcher.matches()
                ? Optional.of(variables().stream().collect(toMap(name -> name, matcher::group)))
                : Optional.empty();
    }

    /** A path with its variables filled in, in their order. */
    public static String fill(String path, Object... values) {
        Iterator<Object> next = List.of(values).iterator();
        return VARIABLE.matcher(path).replaceAll(variable -> Urls.encode(next.next()));
    }
}
