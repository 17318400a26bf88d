package hpcbudget.slurm.protocol;

import hpcbudget.core.cluster.Tres;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Slurm's {@code Key=value} lists. The first value of a key wins, because free text such as a node's reason comes last. */
final class Pairs {
    private static final Set<String> NOTHING = Set.of("(null)", "N/A", "NONE", "none", "ALL");

    private final Map<String, String> values = new LinkedHashMap<>();

    Pairs(String text, String separator) {
        for (String word : text.split(separator, -1)) {
            int equals = word.indexOf('=');
            if (equals > 0) {
                values.putIfAbsent(
                        word.substring(0, equals).strip(),
                        word.substring(equals + 1).strip());
            }
        }
    }

    static Tres tres(String text) {
        return text.isEmpty() ? Tres.NONE : new Tres(new Pairs(text, ",").values);
    }

    static List<String> split(String commas) {
        return Stream.of(commas.split(",", -1)).filter(word -> !word.isEmpty()).toList();
    }

    /** Empty if it is absent, or one of Slurm's words for nothing in particular. */
    String text(String key) {
        String value = values.getOrDefault(key, "");
        return NOTHING.contains(value) ? "" : value;
    }

    /** For a key whose value is a name, which may happen to be one of those words. */
    String name(String key) {
        return values.getOrDefault(key, "");
    }

    List<String> list(String key) {
        return split(text(key));
    }

    Set<String> lowerCaseSet(String key) {
        return Set.copyOf(split(text(key).toLowerCase(Locale.ROOT)));
    }

    int number(String key) {
        return Integer.parseInt(text(key));
    }

    /** The first pair, which names the node or the partition. */
    @Override
    public String toString() {
        return values.entrySet().stream().findFirst().map(Object::toString).orElse("");
    }
}
