package hpcbudget.core.group;

import static java.util.stream.Collectors.groupingBy;

import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Renames;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The groups as they stand on one day, in the order of the budget sheet. */
public final class GroupDirectory {
    private final Map<String, Group> byName = new LinkedHashMap<>();

    private final Map<String, Group> byAccount = new HashMap<>();

    private final Map<String, Group> byFormerName = new HashMap<>();

    public GroupDirectory(Collection<Group> groups) {
        for (Group group : groups) {
            byName.put(group.name().folded(), group);
            byAccount.put(group.account().name(), group);
        }
    }

    /** A group that is listed, but has no row for the day, has a budget of zero: money that ran out must not mean no limit. */
    public static GroupDirectory on(LocalDate day, List<BudgetRow> rows) {
        Map<GroupName, List<BudgetRow>> byGroup =
                rows.stream().collect(groupingBy(row -> row.group().name(), LinkedHashMap::new, Collectors.toList()));
        return new GroupDirectory(
                byGroup.values().stream().map(own -> inForce(day, own)).toList());
    }

    private static Group inForce(LocalDate day, List<BudgetRow> rows) {
        return rows.stream()
                .filter(row -> row.days().contains(day))
                .max(BudgetRow.BY_START)
                .map(BudgetRow::group)
                .orElseGet(() -> {
                    Group last = Collections.max(rows, BudgetRow.BY_START).group();
                    return last.with(Budget.NONE, last.policy());
                });
    }

    /** These groups, which are then found by their earlier names too, unless another has taken one. */
    public GroupDirectory knowing(Renames renames) {
        if (renames.all().isEmpty()) {
            return this;
        }
        GroupDirectory wider = new GroupDirectory(groups());
        renames.byFormerName()
                .forEach((former, present) ->
                        named(present).ifPresent(group -> wider.byFormerName.put(former.folded(), group)));
        return wider;
    }

    public Collection<Group> groups() {
        return Collections.unmodifiableCollection(byName.values());
    }

    public List<Group> withPolicy(PolicyType policy) {
        return byName.values().stream()
                .filter(group -> group.policy() == policy)
                .toList();
    }

    public Optional<Group> named(String name) {
        return withFoldedName(GroupName.fold(name));
    }

    public Optional<Group> named(GroupName name) {
        return withFoldedName(name.folded());
    }

    private Optional<Group> withFoldedName(String name) {
        return Optional.ofNullable(byName.getOrDefault(name, byFormerName.get(name)));
    }

    public Optional<Group> withAccount(String account) {
        return Optional.ofNullable(byAccount.get(account));
    }

    /** What to call an account in a report: its group's name if it has one. */
    public String nameOf(String account) {
        return withAccount(account)
                .map(group -> group.name().toString())
                .orElse(account.isEmpty() ? "(no account)" : account);
    }
}
