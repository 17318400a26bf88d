package hpcbudget.formats.stored;

import hpcbudget.formats.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;

/** One of the core's types, the record that stands for it in the store, and the way between them. */
public record Form<D, S>(Class<D> domain, Class<S> stored, Function<D, S> toStored, Function<S, D> toDomain) {
    S store(Object value) {
        return toStored.apply(domain.cast(value));
    }

    D open(InputStream json) throws IOException {
        try {
            return toDomain.apply(Json.read(json, stored));
        } catch (RuntimeException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
