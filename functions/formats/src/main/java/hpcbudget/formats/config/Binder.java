package hpcbudget.formats.config;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Binds a mapping to records of {@link Key}s. Jackson could not place an error at its line, and is slow to start. */
final class Binder {
    private Binder() {}

    static <T> T bind(Mapping yaml, Class<T> section) {
        List<Object> components = new ArrayList<>();
        if (section.getRecordComponents()[0].getType() == Mapping.class) {
            components.add(yaml);
        }
        for (DeclaredKey key : DeclaredKey.allOf(section)) {
            components.add(component(yaml, key));
        }
        try {
            return section.cast(section.getDeclaredConstructors()[0].newInstance(components.toArray()));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Object component(Mapping yaml, DeclaredKey key) {
        List<?> values = DeclaredKey.isSection(key.element()) ? sections(yaml, key) : values(yaml, key);
        if (key.type() == List.class) {
            return values;
        }
        if (key.type() == Optional.class) {
            return values.stream().findFirst();
        }
        if (key.type() == OptionalInt.class) {
            return values.isEmpty() ? OptionalInt.empty() : OptionalInt.of((Integer) values.get(0));
        }
        if (values.isEmpty()) {
            throw yaml.missing(key.name());
        }
        return values.get(0);
    }

    private static List<?> sections(Mapping yaml, DeclaredKey key) {
        if (key.type() != key.element() && !yaml.has(key.name())) {
            return List.of();
        }
        List<Mapping> sections = key.type() == List.class
                ? yaml.sections(key.name(), DeclaredKey.names(key.element()))
                : List.of(yaml.section(key.name(), DeclaredKey.names(key.element())));
        return sections.stream().map(section -> bind(section, key.element())).toList();
    }

    private static List<?> values(Mapping yaml, DeclaredKey key) {
        if (!yaml.has(key.name())) {
            return key.defaultText().map(key::parse).stream().toList();
        }
        return key.type() == List.class
                ? yaml.list(key.name(), key::parse)
                : yaml.optional(key.name(), key::parse).stream().toList();
    }
}
