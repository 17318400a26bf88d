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
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the {@code allocations} and {@code allocationRules} sections. */
final class AllocationsReader {
    private static final BigDecimal DEFAULT_STORAGE_TB = BigDecimal.valueOf(5);
    private static final int MAX_YEARS = 10;

    private final Mode mode;
    private final Set<GroupName> departments;
    private final Map<GroupName, Group> onSheet = new HashMap<>();
    private final Map<GroupName, Group> holders = new LinkedHashMap<>();
    private final List<Allocation> rows = new ArrayList<>();

    AllocationsReader(Mode mode, List<BudgetRow> budgets) {
        this.mode = mode;
        this.departments =
                budgets.stream().flatMap(row -> Stream.ofNullable(row.parent())).collect(toSet());
        budgets.forEach(row -> onSheet.put(row.group().name(), row.group()));
    }

    Settings.Allocations read(Section root) {
        Section section =
                root.section("allocationRules", "openingDays", "windowDays", "drainFactor", "refundNodeFailures");
        AllocationRules usual = AllocationRules.DEFAULT;
        AllocationRules rules = new AllocationRules(
                section.number("openingDays", 1, 3660).orElse(usual.openingDays()),
                section.number("windowDays", 1, 3660).orElse(usual.windowDays()),
                section.number("drainFactor", 1, 100).orElse(usual.drainFactor()));
        List<Section> entries = root.sections(
                "allocations",
                "group",
                "cores",
                "start",
                "end",
                "burst",
                "storageTb",
                "from",
                "account",
                "owner",
                "mode");
        for (Section entry : entries) {
            Allocation allocation = allocation(entry, rules);
            register(entry, allocation.group());
            rows.add(allocation);
        }
        Map<GroupName, List<Allocation>> byGroup = rows.stream().collect(groupingBy(Allocation::group));
        for (int index = 0; index < rows.size(); index++) {
            requireNoClash(
                    entries.get(index),
                    rows.get(index),
                    requireNonNull(byGroup.get(rows.get(index).group())));
        }
        return new Settings.Allocations(
                List.copyOf(rows),
                List.copyOf(holders.values()),
                section.optional("refundNodeFailures", Scalars::flag).orElse(false));
    }

    private static Allocation allocation(Section entry, AllocationRules rules) {
        Allocation allocation = new Allocation(
                entry.required("group", GroupName::new),
                new Cores(entry.required("cores", Scalars.between(1, 1_000_000))),
                entry.required("start", Scalars::date),
                entry.required("end", Scalars::date),
                entry.number("burst", 1, 9).orElse(1),
                entry.optional("storageTb", Scalars::decimal)
                        .orElse(DEFAULT_STORAGE_TB)
                        .movePointRight(3)
                        .longValue(),
                rules,
                entry.optional("from", Scalars::date).orElse(null));
        if (allocation.end().isBefore(allocation.start())
                || allocation.end().isAfter(allocation.start().plusYears(MAX_YEARS))) {
            throw entry.error("end", "it must be on or after start, and within " + MAX_YEARS + " years of it");
        }
        return allocation;
    }

    private void register(Section entry, GroupName name) {
        if (departments.contains(name)) {
            throw entry.error(
                    "group",
                    name
                            + " is a parent on the budget sheet, and a department cannot have an allocation; give it to one of its groups");
        }
        if (onSheet.containsKey(name)) {
            Stream.of("account", "owner", "mode").filter(entry::has).findFirst().ifPresent(key -> {
                throw entry.error(key, name + " is on the budget sheet; give its " + key + " there");
            });
            return;
        }
        Optional<Group> earlier = Optional.ofNullable(holders.get(name));
        AccountName account = entry.optional("account", AccountName::new)
                .or(() -> earlier.map(Group::account))
                .orElseGet(() -> entry.required("group", AccountName::new));
        Stream.concat(onSheet.values().stream(), holders.values().stream())
                .filter(other -> other.account().equals(account) != other.name().equals(name))
                .findFirst()
                .ifPresent(other -> {
                    throw entry.error(other.name() + " has the account " + other.account()
                            + "; give each group one account of its own");
                });
        holders.put(
                name,
                Group.withoutBudget(
                        name,
                        account,
                        entry.has("owner")
                                ? entry.list("owner", EmailAddress::new)
                                : earlier.map(Group::owners).orElse(List.of()),
                        entry.optional("mode", Scalars.choice(Mode.class))
                                .or(() -> earlier.map(Group::mode))
                                .orElse(mode)));
    }

    /** Of an allocation's rows, the last says when it ends. */
    private static void requireNoClash(Section entry, Allocation row, List<Allocation> ofGroup) {
        List<Allocation> versions = ofGroup.stream()
                .filter(other -> other.start().equals(row.start()))
                .toList();
        if (versions.stream()
                        .filter(other -> Objects.equals(other.from(), row.from()))
                        .count()
                > 1) {
            throw entry.error("the allocation of " + row.group() + " that starts on " + row.start()
                    + " is given twice; keep one, or give the later terms a from date");
        }
        LocalDate end = Collections.max(
                        versions, comparing(version -> version.days().first()))
                .end();
        ofGroup.stream()
                .filter(other ->
                        other.start().isAfter(row.start()) && !other.start().isAfter(end))
                .findFirst()
                .ifPresent(other -> {
                    throw entry.error("it overlaps " + row.group() + "'s allocation that starts on " + other.start()
                            + "; to resize an allocation, repeat its start and add from");
                });
    }
}
