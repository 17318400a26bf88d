package hpcbudget.core.group;

import static java.util.Objects.requireNonNullElse;

import hpcbudget.core.common.Cores;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.DatedRow;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.RowHistory;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A row of the budget sheet, and the days for which it holds.
 *
 * @param openingSpend what a paced group spent before its bill is counted, if given
 * @param maxCores the most that a paced group may run at once, if there is a most
 * @param maxGpus the most GPUs that the group may hold at once, if there is a most
 * @param parent the department whose budget also covers it, if any
 */
public record BudgetRow(
        Group group,
        @Nullable LocalDate from,
        @Nullable LocalDate until,
        @Nullable Money openingSpend,
        @Nullable Cores maxCores,
        @Nullable Long maxGpus,
        @Nullable GroupName parent)
        implements DatedRow {
    /** A day's changes to the budget sheet, as they are stored. */
    public record Edit(Map<String, List<BudgetRow>> rows) implements RowHistory.Edit<BudgetRow> {}

    /** Where rows overlap, the one that starts later wins. */
    public static final Comparator<BudgetRow> BY_START =
            Comparator.comparing(row -> row.days().first());

    @Override
    public String key() {
        return group.name().folded();
    }

    @Override
    public DateRange days() {
        return new DateRange(requireNonNullElse(from, LocalDate.MIN), requireNonNullElse(until, LocalDate.MAX));
    }

    public BudgetRow renamed(UnaryOperator<GroupName> names) {
        return new BudgetRow(
                group.called(names.apply(group.name())),
                from,
                until,
                openingSpend,
                maxCores,
                maxGpus,
                parent == null ? null : names.apply(parent));
    }
}
