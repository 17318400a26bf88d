package hpcbudget.formats.config;

import static java.util.Objects.requireNonNull;

import hpcbudget.formats.input.InputFile;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A configuration as it travels: the YAML, and the budget sheet that it names.
 *
 * @param yaml in Base64, like the sheet, so that every byte is kept
 */
public record ConfigurationFiles(String yaml, @Nullable String sheet) {
    /** A configuration that is valid in a stack, with the files that it was read from. */
    public record Checked(Configuration configuration, ConfigurationFiles files) {}

    public static Checked check(InputFile yaml, Function<String, InputFile> sibling) {
        List<InputFile> opened = new ArrayList<>();
        Configuration configuration = Configuration.read(
                yaml,
                name -> {
                    opened.add(sibling.apply(name));
                    return opened.get(opened.size() - 1);
                },
                Configuration.RunLocation.STACK);
        return new Checked(
                configuration, new ConfigurationFiles(encode(yaml), opened.isEmpty() ? null : encode(opened.get(0))));
    }

    public Configuration read() {
        return check(
                        new InputFile(Configuration.FILE_NAME, decode(yaml)),
                        name -> new InputFile(name, decode(requireNonNull(sheet))))
                .configuration();
    }

    private static String encode(InputFile file) {
        return Base64.getEncoder().encodeToString(file.bytes());
    }

    public static byte[] decode(String base64) {
        return Base64.getDecoder().decode(base64);
    }
}
