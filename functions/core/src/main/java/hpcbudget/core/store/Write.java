package hpcbudget.core.store;

import org.jspecify.annotations.Nullable;

/** Puts a record on a collection, or with no value takes it off. */
public record Write(
        RecordType<?> collection, String key, @Nullable Object value) {}
