package hpcbudget.formats.sheet;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.Group;
import hpcbudget.formats.table.TableRow;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Refuses budget rows that contradict earlier ones. */
final class BudgetRowConflicts {
    private record Start(GroupName group, LocalDate day) {}

    private record Seen(long line, Group group) {}

    private final Map<Start, Long> starts = new HashMap<>();
    private final Map<AccountName, Seen> byAccount = new HashMap<>();
    private final Map<GroupName, Seen> byGroup = new HashMap<>();

    private final Map<TableRow, GroupName> parents = new LinkedHashMap<>();
    private final Set<GroupName> children = new HashSet<>();

    void check(TableRow row, BudgetRow budget) {
        Group group = budget.group();
        if (budget.parent() != null) {
            parents.put(row, budget.parent());
            children.add(group.name());
        }
        Long twin = starts.put(new Start(group.name(), budget.days().first()), row.line());
        if (twin != null) {
            throw row.error(group.name() + " is already on line " + twin
                    + " (case does not matter); keep one, or give the later budget a from date");
        }
        Seen holder = byAccount.computeIfAbsent(group.account(), unused -> new Seen(row.line(), group));
        if (!holder.group().name().equals(group.name())) {
            throw row.error("account " + group.account() + " belongs to "
                    + holder.group().name() + " on line " + holder.line()
                    + "; give each group its own account");
        }
        Seen earlier = byGroup.computeIfAbsent(group.name(), unused -> new Seen(row.line(), group));
        if (!earlier.group().account().equals(group.account())) {
            throw row.error(group.name() + " has account " + earlier.group().account() + " on line " + earlier.line()
                    + "; use the same account on all its rows");
        }
    }

    /** Once every row has been seen. */
    void checkParents() {
        parents.forEach((row, parent) -> {
            if (!byGroup.containsKey(parent)) {
                throw row.error("its parent " + parent + " has no budget; give it a row of its own");
            }
            if (children.contains(parent)) {
                throw row.error("its parent " + parent + " has a parent itself; departments go one level deep");
            }
        });
    }
}
