package hpcbudget.formats.config;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.PolicyType;
import hpcbudget.formats.json.Json;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The JSON Schema of the configuration, made from its {@link Key}s. */
final class Schema {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private Schema() {}

    static String text() {
        ObjectNode schema = NODES.objectNode()
                .put("$schema", "https://json-schema.org/draft/2020-12/schema")
                .put("title", Configuration.FILE_NAME)
                .put("description", "The configuration of hpcbudget.");
        return Json.pretty(schema.setAll(section(RootSection.class))) + "\n";
    }

    private static ObjectNode section(Class<?> section) {
        ObjectNode schema = NODES.objectNode().put("type", "object").put("additionalProperties", false);
        for (DeclaredKey key : DeclaredKey.allOf(section)) {
            schema.withObjectProperty("properties").set(key.name(), property(key));
            if (key.isRequired() || key.key().required()) {
                schema.withArrayProperty("required").add(key.name());
            }
        }
        return schema;
    }

    private static ObjectNode property(DeclaredKey key) {
        ObjectNode schema = NODES.objectNode().put("description", key.key().value());
        Optional<JsonNode> usual = key.defaultText().map(text -> literal(key, text));
        if (key.type() != List.class) {
            schema.setAll(element(key));
            usual.ifPresent(value -> schema.set("default", value));
            return schema;
        }
        if (DeclaredKey.isSection(key.element())) {
            schema.put("type", "array");
        } else {
            schema.putArray("type").add("array").add(key.valueType().inSchema());
        }
        schema.set("items", element(key));
        usual.ifPresent(value -> schema.putArray("default").add(value));
        return schema;
    }

    private static ObjectNode element(DeclaredKey key) {
        if (DeclaredKey.isSection(key.element())) {
            return section(key.element());
        }
        ObjectNode schema = NODES.objectNode();
        if (key.element().isEnum()) {
            Stream.of(key.element().getEnumConstants())
                    .filter(constant -> constant != PolicyType.NONE && constant != PolicyType.FUNDS)
                    .forEach(constant -> schema.withArrayProperty("enum").add(Text.word((Enum<?>) constant)));
            return schema;
        }
        schema.put("type", key.valueType().inSchema());
        return key.element() == LocalDate.class ? schema.put("format", "date") : schema;
    }

    private static JsonNode literal(DeclaredKey key, String text) {
        return switch (key.valueType().inSchema()) {
            case "boolean" -> NODES.booleanNode(Scalars.flag(text));
            case "integer", "number" -> NODES.numberNode(new BigDecimal(text));
            default -> NODES.textNode(text);
        };
    }
}
