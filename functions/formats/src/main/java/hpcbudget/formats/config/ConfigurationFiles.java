package hpcbudget.formats.config;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import hpcbudget.core.common.BadInputException;
import hpcbudget.formats.input.InputFile;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A configuration as it travels: the YAML, and the sheets that it names.
 *
 * @param yaml in Base64, like the sheets, so that every byte is kept
 * @param sheet the budget sheet
 * @param others any other sheets, by the names that the YAML gives them
 */
public record ConfigurationFiles(
        String yaml, @Nullable String sheet, @Nullable Map<String, String> others) {
    /** A configuration that is valid in a stack, with the files that it was read from. */
    public record Checked(Configuration configuration, ConfigurationFiles files) {
        /** Every sheet, by its name in the YAML. */
        public Map<String, String> sheets() {
            Map<String, String> sheets = new TreeMap<>(requireNonNullElse(files.others, Map.of()));
            configuration.adapters().budgets().ifPresent(name -> sheets.put(name, requireNonNull(files.sheet)));
            return sheets;
        }

        /** The names of the files whose content is new. */
        public Set<String> changedSince(Optional<ConfigurationFiles> earlier) {
            Map<String, String> all = new TreeMap<>(sheets());
            all.put(Configuration.FILE_NAME, files.yaml);
            earlier.ifPresent(old -> all.values()
                    .removeIf(content -> content.equals(old.yaml)
                            || content.equals(old.sheet)
                            || (old.others != null && old.others.containsValue(content))));
            return all.keySet();
        }
    }

    public static Checked check(InputFile yaml, Function<String, InputFile> sibling) {
        Map<String, String> opened = new TreeMap<>();
        Map<String, String> inBucket = new HashMap<>();
        Configuration configuration = Configuration.read(
                yaml,
                name -> {
                    String twin = inBucket.put(nameInBucket(name), name);
                    if (twin != null && !twin.equals(name)) {
                        throw new BadInputException(
                                name + ": a stack keeps its sheets side by side, where this would replace " + twin
                                        + "; rename one of them");
                    }
                    InputFile file = sibling.apply(name);
                    opened.put(name, encode(file));
                    return file;
                },
                Configuration.RunLocation.STACK);
        String sheet = configuration.adapters().budgets().map(opened::remove).orElse(null);
        return new Checked(
                configuration, new ConfigurationFiles(encode(yaml), sheet, opened.isEmpty() ? null : opened));
    }

    /** In a stack's bucket the files lie side by side, wherever they were on the administrator's machine. */
    public static String nameInBucket(String name) {
        return name.substring(name.lastIndexOf('/') + 1);
    }

    public Configuration read() {
        return check(
                        new InputFile(Configuration.FILE_NAME, decode(yaml)),
                        name -> new InputFile(
                                name,
                                decode(requireNonNull(
                                        others != null && others.containsKey(name) ? others.get(name) : sheet))))
                .configuration();
    }

    private static String encode(InputFile file) {
        return Base64.getEncoder().encodeToString(file.bytes());
    }

    public static byte[] decode(String base64) {
        return Base64.getDecoder().decode(base64);
    }
}
