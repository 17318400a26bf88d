package hpcbudget.core.report.status;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.common.Cores;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Text;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.history.Departments;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes each group's summary out of what its policies, and those of its department, have to say. */
public record GroupSummaries(StatusWording wording, Departments departments, Spend spend, LocalDate today) {
    public CycleStatus addedTo(CycleStatus status) {
        List<GroupStatus> groups = status.groups();
        Map<GroupName, GroupStatus> byName =
                groups.stream().collect(toMap(group -> group.group().name(), group -> group));
        Map<GroupName, List<GroupName>> overspentUnder = new HashMap<>();
        groups.stream()
                .filter(GroupStatus::overBudget)
                .forEach(group -> departments
                        .parentOf(group.group())
                        .ifPresent(parent -> overspentUnder
                                .computeIfAbsent(parent.name(), unused -> new ArrayList<>())
                                .add(group.group().name())));
        return status.withGroups(groups.stream()
                .map(group -> group.with(summary(
                        group,
                        departments.parentOf(group.group()).map(parent -> byName.get(parent.name())),
                        overspentUnder.getOrDefault(group.group().name(), List.of()))))
                .toList());
    }

    private GroupSummary summary(
            GroupStatus group, Optional<GroupStatus> department, List<GroupName> overspentChildren) {
        List<Outlook> own = outlooks(group);
        Optional<Outlook> inherited = department
                .filter(parent -> parent.group().enforced() || !group.group().enforced())
                .flatMap(parent -> inherited(group, parent));
        List<Outlook> all = Stream.concat(own.stream(), inherited.stream()).toList();
        Outlook worst = all.stream()
                .min(comparing(Outlook::standing)
                        .thenComparing(each -> inherited.filter(each::equals).isEmpty()))
                .orElse(new Outlook(
                        GroupSummary.Standing.RUNNING,
                        "",
                        Outlook.NOTHING_TO_DO,
                        List.of(),
                        Optional.empty(),
                        List.of()));
        Optional<BudgetPosition> position = worst.position()
                .or(() -> own.stream().flatMap(each -> each.position().stream()).findFirst());
        boolean binds = group.group().enforced()
                || (inherited.filter(worst::equals).isPresent()
                        && department.orElseThrow().group().enforced());
        return new GroupSummary(
                worst.standing(),
                headline(group.group().name(), worst, binds)
                        + position.map(known -> "; " + known.remainder(today)).orElse(""),
                worst.advice(),
                Stream.concat(
                                all.stream().flatMap(each -> each.details().stream()),
                                overspentChildren.isEmpty()
                                        ? Stream.empty()
                                        : Stream.of("Over budget in this department: " + Text.list(overspentChildren)
                                                + "."))
                        .toList(),
                own.stream()
                        .flatMap(each -> Stream.concat(
                                each.position().stream().flatMap(known -> known.figures().stream()),
                                each.figures().stream()))
                        .toList(),
                position.orElse(null));
    }

    private List<Outlook> outlooks(GroupStatus group) {
        return wording.each(view -> view.outlook(group, spend, today).stream()).toList();
    }

    /** A department's limit is named where it is the one that binds. */
    private Optional<Outlook> inherited(GroupStatus group, GroupStatus department) {
        boolean fewerCores = cores(department) < cores(group);
        return outlooks(department).stream()
                .min(comparing(Outlook::standing))
                .filter(outlook -> fewerCores || (outlook.standing().compareTo(GroupSummary.Standing.REDUCED) < 0))
                .map(outlook -> new Outlook(
                        outlook.standing(),
                        outlook.condition() + " with the rest of its department",
                        outlook.standing() == GroupSummary.Standing.RUNNING
                                ? outlook.advice()
                                : "Talk to the department's owner",
                        List.of("The department's limit binds all of its groups together."),
                        Optional.empty(),
                        List.of()));
    }

    private static long cores(GroupStatus group) {
        return group.statuses().stream()
                .flatMap(status -> status.coresAtOnce().stream())
                .mapToLong(Cores::count)
                .min()
                .orElse(Long.MAX_VALUE);
    }

    private static String headline(GroupName name, Outlook outlook, boolean binds) {
        String condition = outlook.condition();
        return name
                + switch (outlook.standing()) {
                    case FROZEN ->
                        (binds
                                ? " is frozen" + condition + ", so no new job starts"
                                : " can run, but would be frozen" + condition + " if limits were applied");
                    case WAITING ->
                        (binds
                                ? " cannot start jobs" + condition
                                : " can run, but its jobs would wait" + condition + " if limits were applied");
                    case RUNNING_SHORT, REDUCED, RUNNING ->
                        binds || !condition.startsWith(" ")
                                ? " can run" + condition
                                : " can run; if limits were applied, it would run" + condition;
                };
    }
}
