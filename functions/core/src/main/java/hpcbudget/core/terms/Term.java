package hpcbudget.core.terms;

import static java.util.Objects.requireNonNullElse;

import hpcbudget.core.value.DateRange;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** A row of the configuration that may say from when it holds. */
public interface Term {
    /** What it is about. Rows with the same subject replace each other. */
    String subject();

    /** Rows under one heading are stored together and keep their order. */
    default String heading() {
        return subject();
    }

    @Nullable
    LocalDate from();

    default DateRange days() {
        return new DateRange(requireNonNullElse(from(), LocalDate.MIN), LocalDate.MAX);
    }
}
