package hpcbudget.formats.config;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleDeserializers;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import java.io.IOException;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Binds a mapping to records of {@link Key}s. Jackson's tree has no lines, so each value is parsed on its way into the tree,
 * while an error can still be placed.
 */
final class Binder {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .disable(MapperFeature.USE_ANNOTATIONS)
            .addModules(new Jdk8Module(), parsedValues())
            .build();

    private Binder() {}

    static <T> T bind(Mapping yaml, Class<T> section) {
        try {
            return MAPPER.treeToValue(tree(yaml, section), section);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }

    private static JsonNode tree(Mapping yaml, Class<?> section) {
        ObjectNode tree = NODES.objectNode();
        if (section.getRecordComponents()[0].getType() == Mapping.class) {
            tree.putPOJO("yaml", yaml);
        }
        for (DeclaredKey key : DeclaredKey.allOf(section)) {
            List<JsonNode> values = DeclaredKey.isSection(key.element()) ? sections(yaml, key) : values(yaml, key);
            if (key.type() == List.class) {
                tree.putArray(key.name()).addAll(values);
            } else if (!values.isEmpty()) {
                tree.set(key.name(), values.get(0));
            } else if (key.isRequired()) {
                throw yaml.missing(key.name());
            }
        }
        return tree;
    }

    private static List<JsonNode> sections(Mapping yaml, DeclaredKey key) {
        if (key.type() != key.element() && !yaml.has(key.name())) {
            return List.of();
        }
        List<Mapping> sections = key.type() == List.class
                ? yaml.sections(key.name(), DeclaredKey.names(key.element()))
                : List.of(yaml.section(key.name(), DeclaredKey.names(key.element())));
        return sections.stream().map(section -> tree(section, key.element())).toList();
    }

    private static List<JsonNode> values(Mapping yaml, DeclaredKey key) {
        Function<String, JsonNode> parser = text -> key.type() == OptionalInt.class
                ? NODES.numberNode((int) key.parse(text))
                : NODES.pojoNode(key.parse(text));
        if (!yaml.has(key.name())) {
            return key.defaultText().map(parser).stream().toList();
        }
        return key.type() == List.class
                ? yaml.list(key.name(), parser)
                : yaml.optional(key.name(), parser).stream().toList();
    }

    private static SimpleModule parsedValues() {
        SimpleModule module = new SimpleModule();
        module.setDeserializers(new SimpleDeserializers() {
            @Override
            public @Nullable JsonDeserializer<?> findBeanDeserializer(
                    JavaType type, DeserializationConfig config, BeanDescription bean) {
                return DeclaredKey.isSection(type.getRawClass()) ? null : new AlreadyParsed();
            }

            @Override
            public JsonDeserializer<?> findEnumDeserializer(
                    Class<?> type, DeserializationConfig config, BeanDescription bean) {
                return new AlreadyParsed();
            }
        });
        return module;
    }

    private static final class AlreadyParsed extends JsonDeserializer<Object> {
        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            return parser.getEmbeddedObject();
        }
    }
}
