package hpcbudget.formats.sheet;

import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.Group;
import hpcbudget.core.value.Account;
import hpcbudget.core.value.GroupName;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;

/** Refuses budget rows that contradict earlier ones. */
final class Clashes {
    private record Start(GroupName group, LocalDate day) {}

    private record Seen(long line, Group group) {}

    private final Table table;
    private final Map<Start, Long> starts = new HashMap<>();
    private final Map<Account, Seen> byAccount = new HashMap<>();
    private final Map<GroupName, Seen> byGroup = new HashMap<>();

    Clashes(Table table) {
        this.table = table;
    }

    void check(Row row, BudgetRow budget) {
        Group group = budget.group();
        Long twin = starts.put(new Start(group.name(), budget.days().first()), row.line());
        if (twin != null) {
            throw table.error(
                    row,
                    group.name() + " is already on line " + twin
                            + " (case does not matter); keep one, or give the later budget a from date");
        }
        Seen holder = byAccount.computeIfAbsent(group.account(), unused -> new Seen(row.line(), group));
        if (!holder.group().name().equals(group.name())) {
            throw table.error(
                    row,
                    "account " + group.account() + " belongs to "
                            + holder.group().name() + " on line " + holder.line()
                            + "; give each group its own account");
        }
        Seen earlier = byGroup.computeIfAbsent(group.name(), unused -> new Seen(row.line(), group));
        if (!earlier.group().account().equals(group.account())) {
            throw table.error(
                    row,
                    group.name() + " has account " + earlier.group().account() + " on line " + earlier.line()
                            + "; use the same account on all its rows");
        }
    }
}
