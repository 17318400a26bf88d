package hpcbudget.formats.config;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import hpcbudget.core.app.Settings;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.Cores;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.Mode;
import hpcbudget.core.policy.allocation.Allocation;
import hpcbudget.core.policy.allocation.AllocationRules;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One row of {@code allocations}. */
record AllocationSection(
        Mapping yaml,
        @Key("Whose they are.") GroupName group,

        @Key(value = "Physical cores.", min = 1, max = 1_000_000)
        Cores cores,

        @Key("The first day. With the group, it names the allocation.")
        LocalDate start,

        @Key("The last day.") LocalDate end,

        @Key(value = "How many times its cores the group may run at once.", min = 1, max = 9, orElse = "1")
        int burst,

        @Key(value = "Its storage entitlement.", orElse = "5")
        BigDecimal storageTb,

        @Key("When this row replaces an earlier one with the same start.")
        Optional<LocalDate> from,

        @Key("The Slurm account, for a group that is not on the sheet.")
        Optional<AccountName> account,

        @Key("Mail addresses, for a group that is not on the sheet.")
        List<EmailAddress> owner,

        @Key("In place of the site's, for a group that is not on the sheet.")
        Optional<Mode> mode) {
    private static final int MAX_YEARS = 10;

    static Settings.Allocations toAllocations(
            List<AllocationSection> entries, AllocationRulesSection rules, List<BudgetRow> sheet, Mode siteMode) {
        Set<GroupName> departments =
                sheet.stream().flatMap(row -> Stream.ofNullable(row.parent())).collect(toSet());
        Map<GroupName, Group> onSheet = new HashMap<>();
        sheet.forEach(row -> onSheet.put(row.group().name(), row.group()));
        Map<AccountName, Group> byAccount = new HashMap<>();
        onSheet.values().forEach(group -> byAccount.put(group.account(), group));
        Map<GroupName, Group> holders = new LinkedHashMap<>();
        List<Allocation> rows = new ArrayList<>();
        for (AllocationSection entry : entries) {
            rows.add(entry.toAllocation(rules.toRules()));
            entry.requireNoDepartment(departments);
            if (onSheet.containsKey(entry.group)) {
                entry.requireNothingThatTheSheetGives();
            } else {
                Group holder = entry.toHolder(byAccount, Optional.ofNullable(holders.get(entry.group)), siteMode);
                holders.put(entry.group, holder);
                byAccount.put(holder.account(), holder);
            }
        }
        Map<GroupName, List<Allocation>> byGroup = rows.stream().collect(groupingBy(Allocation::group));
        entries.forEach(entry -> entry.requireNoClash(requireNonNull(byGroup.get(entry.group))));
        return new Settings.Allocations(List.copyOf(rows), List.copyOf(holders.values()), rules.refundNodeFailures());
    }

    private Allocation toAllocation(AllocationRules rules) {
        if (end.isBefore(start) || end.isAfter(start.plusYears(MAX_YEARS))) {
            throw yaml.error("end", "it must be on or after start, and within " + MAX_YEARS + " years of it");
        }
        long storageGb = storageTb.movePointRight(3).longValue();
        return new Allocation(group, cores, start, end, burst, storageGb, rules, from.orElse(null));
    }

    private void requireNoDepartment(Set<GroupName> departments) {
        if (departments.contains(group)) {
            String remedy = "a department cannot have an allocation; give it to one of its groups";
            throw yaml.error("group", group + " is a parent on the budget sheet, and " + remedy);
        }
    }

    private void requireNothingThatTheSheetGives() {
        Stream.of("account", "owner", "mode").filter(yaml::has).findFirst().ifPresent(key -> {
            throw yaml.error(key, group + " is on the budget sheet; give its " + key + " there");
        });
    }

    /** What this row leaves out stays as the group's earlier rows gave it. */
    private Group toHolder(Map<AccountName, Group> byAccount, Optional<Group> earlier, Mode siteMode) {
        AccountName own = account.or(() -> earlier.map(Group::account))
                .or(() -> yaml.optional("group", AccountName::new))
                .orElseThrow();
        Stream.concat(Stream.ofNullable(byAccount.get(own)), earlier.stream())
                .filter(other -> other.account().equals(own) != other.name().equals(group))
                .findFirst()
                .ifPresent(other -> {
                    throw yaml.error(other.name() + " has the account " + other.account()
                            + "; give each group one account of its own");
                });
        return Group.withoutBudget(
                group,
                own,
                yaml.has("owner") ? owner : earlier.map(Group::owners).orElse(List.of()),
                mode.or(() -> earlier.map(Group::mode)).orElse(siteMode));
    }

    /** Of an allocation's rows, the last says when it ends. */
    private void requireNoClash(List<Allocation> ofGroup) {
        List<Allocation> versions =
                ofGroup.stream().filter(row -> row.start().equals(start)).toList();
        List<Optional<LocalDate>> froms =
                versions.stream().map(row -> Optional.ofNullable(row.from())).toList();
        if (Collections.frequency(froms, from) > 1) {
            throw yaml.error("the allocation of " + group + " that starts on " + start
                    + " is given twice; keep one, or give the later terms a from date");
        }
        Allocation last = Collections.max(versions, comparing(row -> row.days().first()));
        for (Allocation other : ofGroup) {
            if (other.start().isAfter(start) && !other.start().isAfter(last.end())) {
                throw yaml.error("it overlaps " + group + "'s allocation that starts on " + other.start()
                        + "; to resize an allocation, repeat its start and add from");
            }
        }
    }
}
