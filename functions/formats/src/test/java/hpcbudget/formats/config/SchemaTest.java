package hpcbudget.formats.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import hpcbudget.formats.input.InputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SchemaTest {
    private static final Path REFERENCE = Path.of(System.getProperty("hpcbudget.root"), "docs/keys.md");

    private static JsonNode schema() throws IOException {
        return new ObjectMapper().readTree(Configuration.schema());
    }

    /** A section that is given a plain value answers with its keys. */
    @Test
    void theSchemaHasExactlyTheKeysThatAreRead() throws IOException {
        requireSameKeys(schema(), "%s");
    }

    @Test
    void theReferencePageIsTheSchemas() throws IOException {
        String page =
                "# Configuration keys\n\nGenerated from the schema that `hpcbudget config schema` prints.\n\n| Key | Type | Default | Meaning |\n|---|---|---|---|\n"
                        + rows(schema(), "").collect(joining());
        if (Boolean.getBoolean("hpcbudget.generate")) {
            Files.writeString(REFERENCE, page);
        }

        assertThat(REFERENCE)
                .as("run this test with -Dhpcbudget.generate=true to write it afresh")
                .hasContent(page);
    }

    private static void requireSameKeys(JsonNode object, String around) {
        assertThatThrownBy(() -> Configuration.read(
                        new InputFile("test", around.replace("%s", "plain").getBytes(UTF_8)),
                        null,
                        Configuration.RunLocation.NOWHERE))
                .hasMessageEndingWith("its keys are "
                        + object.get("properties")
                                .propertyStream()
                                .map(Map.Entry::getKey)
                                .collect(joining(", ")));
        object.get("properties").forEachEntry((key, value) -> {
            JsonNode inner = value.has("items") ? value.get("items") : value;
            String needed = switch (key) {
                case "grants" -> "start: 2025-01-01, end: 2025-12-31, ";
                case "allocations", "userLimits", "resize" -> "cluster: {transport: local}, ";
                case "smtp" -> "from: a@example.org, admin: a@example.org, ";
                default -> "";
            };
            if (inner.has("properties")) {
                requireSameKeys(
                        inner,
                        around.replace(
                                "%s",
                                "{" + (around.equals("{clusters: %s}") ? "name: cpu, " : needed) + key + ": %s}"));
            }
        });
    }

    private static Stream<String> rows(JsonNode object, String prefix) {
        return object.path("properties").propertyStream().flatMap(property -> {
            JsonNode key = property.getValue();
            String name = prefix + property.getKey();
            String type = key.has("enum")
                    ? key.get("enum")
                            .valueStream()
                            .map(each -> "`" + each.asText() + "`")
                            .collect(joining(" or "))
                    : key.path("format")
                            .asText(
                                    key.get("type").isArray()
                                            ? "list"
                                            : key.get("type").asText());
            String usual = object.path("required")
                            .valueStream()
                            .anyMatch(each -> each.asText().equals(property.getKey()))
                    ? "required"
                    : !key.has("default")
                            ? ""
                            : "`"
                                    + (key.get("default").isTextual()
                                            ? key.get("default").asText()
                                            : key.get("default"))
                                    + "`";
            return Stream.of(
                            Stream.of("| `" + name + "` | " + type + " | " + usual + " | "
                                    + key.get("description").asText() + " |\n"),
                            rows(key, name + "."),
                            rows(key.path("items"), name + "[]."))
                    .flatMap(each -> each);
        });
    }
}
