package hpcbudget.formats.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import hpcbudget.core.app.Settings;
import hpcbudget.core.common.Problem;
import hpcbudget.formats.input.InputFile;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A configuration and its budget sheet, checked in full.
 *
 * @param warnings what was passed over in them
 */
public record Configuration(Settings settings, AdapterConfig adapters, List<Problem> warnings) {
    /** The file's name by default, and always in a stack's bucket. */
    public static final String FILE_NAME = "hpcbudget.yaml";

    /** Where the cycle will run, which decides what it can reach. */
    public enum RunLocation {
        THIS_MACHINE,
        STACK,
        /** No cycle will run; only the settings are wanted. */
        NOWHERE
    }

    /**
     * Reads it all, or throws {@link BadInputException}.
     *
     * @param sibling opens a file that the configuration names
     */
    public static Configuration read(InputFile yaml, Function<String, InputFile> sibling, RunLocation location) {
        return RootSection.read(yaml).toConfiguration(sibling, location);
    }

    /** With only that cluster. */
    public Configuration on(String cluster) {
        return new Configuration(settings.on(cluster), adapters.on(cluster), warnings);
    }

    /** The JSON Schema of the YAML file. */
    public static String schema() {
        return Schema.text();
    }

    /** With no key set. */
    public static Configuration defaults() {
        return of(Map.of(FILE_NAME, "{}"));
    }

    /** The settings of files that are given by name and text. */
    public static Configuration of(Map<String, String> files) {
        Function<String, InputFile> open = name ->
                new InputFile(name, requireNonNull(files.get(name), name).getBytes(UTF_8));
        return read(open.apply(FILE_NAME), open, RunLocation.NOWHERE);
    }
}
