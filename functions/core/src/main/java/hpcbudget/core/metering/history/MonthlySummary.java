package hpcbudget.core.metering.history;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.common.DailyTotals;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.metering.bill.Attribution;
import hpcbudget.core.metering.bill.Spend;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A month's spend and service units, one number for each group and day. It is derived, so it can always be made again.
 *
 * @param basis the {@link Attribution#key} under which it was made
 */
public record MonthlySummary(String basis, Spend.Daily spend, List<DailyTotals.Series<String>> units) {
    /** Whether the month has nothing under any of those names of groups and accounts, so that it is the same with or without them. */
    boolean lacks(Set<String> folded) {
        return folded.isEmpty()
                || Stream.of(
                                spend.groups().stream().map(group -> group.key().folded()),
                                spend.unallocated().stream()
                                        .map(cost -> GroupName.fold(cost.key().label())),
                                units.stream().map(account -> GroupName.fold(account.key())))
                        .flatMap(names -> names)
                        .noneMatch(folded::contains);
    }

    /** The names and accounts of the groups that only one of two bases has. Nothing if their rules differ. */
    static Optional<Set<String>> groupsChanged(String earlier, String later) {
        List<String> before = earlier.lines().toList();
        List<String> now = later.lines().toList();
        if (!before.get(0).equals(now.get(0))) {
            return Optional.empty();
        }
        Set<String> inBoth = new HashSet<>(before);
        inBoth.retainAll(new HashSet<>(now));
        return Optional.of(Stream.concat(before.stream(), now.stream())
                .filter(line -> !inBoth.contains(line))
                .flatMap(line -> Stream.of(line.split(" ", 2)))
                .collect(toSet()));
    }
}
