package hpcbudget.core.group;

import static java.util.Objects.requireNonNullElse;

import hpcbudget.core.value.DateRange;
import java.time.LocalDate;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** A row of the budget sheet, and the days for which it holds. */
public record BudgetRow(
        Group group, @Nullable LocalDate from, @Nullable LocalDate until) {
    /** Where rows overlap, the one that starts later wins. */
    public static final Comparator<BudgetRow> BY_START =
            Comparator.comparing(row -> row.days().first());

    public DateRange days() {
        return new DateRange(requireNonNullElse(from, LocalDate.MIN), requireNonNullElse(until, LocalDate.MAX));
    }
}
