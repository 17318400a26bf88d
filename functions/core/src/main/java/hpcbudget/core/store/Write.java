package hpcbudget.core.store;

import org.jspecify.annotations.Nullable;

/** Puts a record on a shelf, or with no value takes it off. */
public record Write(
        RecordType<?> shelf, String key, @Nullable Object value) {}
