package hpcbudget.core.policy.allocation;

import hpcbudget.core.common.Cores;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.DatedRow;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.RowHistory;
import hpcbudget.core.common.ServiceUnits;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The terms of an allocation, which is known by its group and start.
 *
 * @param burst how many times its cores the group may run at once
 * @param from when these terms replace earlier ones
 */
public record Allocation(
        GroupName group,
        Cores cores,
        LocalDate start,
        LocalDate end,
        int burst,
        long storageGb,
        AllocationRules rules,
        @Nullable LocalDate from)
        implements DatedRow {
    /** A day's changes to the allocations, as they are stored. */
    public record Edit(Map<String, List<Allocation>> rows) implements RowHistory.Edit<Allocation> {}

    @Override
    public String key() {
        return group.folded() + " " + start;
    }

    /** The days on which it runs. */
    public DateRange term() {
        return new DateRange(start, end);
    }

    public ServiceUnits perDay() {
        return ServiceUnits.of(cores.count() * 24);
    }

    /** The most that the balance may be after a day's grant. The days that remain include that one. */
    public ServiceUnits maxBalance(LocalDate day) {
        return perDay().times(Math.min(rules.windowDays(), rules.drainFactor() * new DateRange(day, end).length()));
    }

    public Allocation renamed(UnaryOperator<GroupName> names) {
        return new Allocation(names.apply(group), cores, start, end, burst, storageGb, rules, from);
    }
}
