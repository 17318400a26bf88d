package hpcbudget.core.common;

import static java.util.Objects.requireNonNullElse;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** A row of the configuration that may say from when it holds. */
public interface DatedRow {
    /** What it is about. Rows with the same key replace each other. */
    String key();

    /** Rows under one storage key are stored together and keep their order. */
    default String storageKey() {
        return key();
    }

    @Nullable
    LocalDate from();

    default DateRange days() {
        return new DateRange(requireNonNullElse(from(), LocalDate.MIN), LocalDate.MAX);
    }
}
