package hpcbudget.portal.route;

import static java.util.stream.Collectors.toMap;

import com.github.victools.jsonschema.generator.CustomDefinition;
import com.github.victools.jsonschema.generator.Option;
import com.github.victools.jsonschema.generator.OptionPreset;
import com.github.victools.jsonschema.generator.SchemaBuilder;
import com.github.victools.jsonschema.generator.SchemaGenerator;
import com.github.victools.jsonschema.generator.SchemaGeneratorConfigBuilder;
import com.github.victools.jsonschema.generator.SchemaVersion;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.Cores;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.formats.api.PortalJson;
import hpcbudget.portal.http.RateLimit;
import hpcbudget.portal.http.Request;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Describes the API's routes, with schemas that are made from the records that they answer with. */
public final class OpenApi {
    private static final String JSON = "application/json";
    private static final Map<Class<?>, String> PLAIN = Map.of(
            Money.class,
            "number",
            ServiceUnits.class,
            "number",
            Cores.class,
            "integer",
            GroupName.class,
            "string",
            AccountName.class,
            "string",
            EmailAddress.class,
            "string");

    private final SchemaBuilder schemas;

    private OpenApi() {
        SchemaGeneratorConfigBuilder config = new SchemaGeneratorConfigBuilder(
                        SchemaVersion.DRAFT_2020_12, OptionPreset.PLAIN_JSON)
                .with(
                        Option.DEFINITIONS_FOR_ALL_OBJECTS,
                        Option.DEFINITION_FOR_MAIN_SCHEMA,
                        Option.MAP_VALUES_AS_ADDITIONAL_PROPERTIES,
                        Option.EXTRA_OPEN_API_FORMAT_VALUES,
                        Option.PLAIN_DEFINITION_KEYS);
        config.forTypesInGeneral()
                .withCustomDefinitionProvider((type, context) -> Optional.ofNullable(PLAIN.get(type.getErasedType()))
                        .map(plain -> new CustomDefinition(
                                context.getGeneratorConfig().createObjectNode().put("type", plain), true))
                        .orElse(null));
        this.schemas = new SchemaGenerator(config.build()).buildMultipleSchemaDefinitions();
    }

    public static Object of(List<Route> routes) {
        OpenApi api = new OpenApi();
        Map<String, Map<String, Object>> paths = new TreeMap<>();
        routes.stream()
                .filter(Route::inApi)
                .forEach(route -> paths.computeIfAbsent(route.path(), unused -> new TreeMap<>())
                        .put(route.method().toLowerCase(Locale.ROOT), api.operation(route)));
        return object(
                "openapi",
                "3.1.0",
                "info",
                object(
                        "title",
                        "hpcbudget",
                        "version",
                        "1",
                        "description",
                        "A body has at most " + Request.MAX_BODY_BYTES + " bytes, and a person makes at most "
                                + RateLimit.PER_MINUTE + " requests a minute. Amounts of money are US dollars."),
                "security",
                List.of(object("token", List.of())),
                "paths",
                paths,
                "components",
                object(
                        "securitySchemes",
                        object("token", object("type", "http", "scheme", "bearer")),
                        "schemas",
                        api.schemas.collectDefinitions("components/schemas")));
    }

    private Object operation(Route route) {
        boolean posts = route.method().equals("POST");
        Stream<Object> inPath = route.variables().stream()
                .map(name -> object("name", name, "in", "path", "required", true, "schema", object("type", "string")));
        Stream<Object> inQuery = route.parameters().stream()
                .filter(each -> !posts)
                .map(each -> object(
                        "name", each.name(), "in", "query", "required", each.required(), "schema", schema(each)));
        Object content = route.answer() == byte[].class
                ? object("*/*", object())
                : object(JSON, object("schema", schemas.createSchemaReference(route.answer())));
        Map<String, Object> operation = object(
                "summary",
                route.summary(),
                "parameters",
                Stream.concat(inPath, inQuery).toList(),
                "responses",
                object(
                        "2XX",
                        object("description", "Done, or for a change accepted.", "content", content),
                        "default",
                        object(
                                "description",
                                "Refused: 400 for bad input, 401 with no valid token, 403 for another role's action, 404 for what does not exist or is not yours, 413 and 429 beyond the limits.",
                                "content",
                                object(
                                        JSON,
                                        object("schema", schemas.createSchemaReference(PortalJson.Refusal.class))))));
        if (posts) {
            Object body = object(
                    "type",
                    "object",
                    "required",
                    route.parameters().stream()
                            .filter(Parameter::required)
                            .map(Parameter::name)
                            .toList(),
                    "properties",
                    new TreeMap<>(route.parameters().stream().collect(toMap(Parameter::name, OpenApi::schema))));
            operation.put("requestBody", object("content", object(JSON, object("schema", body))));
        }
        return operation;
    }

    private static Object schema(Parameter parameter) {
        Map<String, Object> schema = switch (parameter.type()) {
            case TEXT -> object("type", "string", "maxLength", Parameter.MAX_LENGTH);
            case AMOUNT -> object("type", "number", "minimum", 0);
            case COUNT -> object("type", "integer", "minimum", 0);
            case DATE -> object("type", "string", "format", "date");
        };
        schema.put("description", parameter.label());
        if (!parameter.choices().isEmpty()) {
            schema.put("enum", parameter.choices());
        }
        return schema;
    }

    private static Map<String, Object> object(Object... namesAndValues) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int index = 0; index < namesAndValues.length; index += 2) {
            object.put(namesAndValues[index].toString(), namesAndValues[index + 1]);
        }
        return object;
    }
}
