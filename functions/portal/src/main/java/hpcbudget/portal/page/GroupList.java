package hpcbudget.portal.page;

import hpcbudget.core.report.status.BudgetPosition;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.GroupSummary;
import hpcbudget.portal.html.Listing;
import hpcbudget.portal.route.Route;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Groups, each in a line. */
final class GroupList {
    private GroupList() {}

    /** @param path the page that a group's name leads to */
    static Listing<GroupStatus> of(String name, List<GroupStatus> groups, String path) {
        return new Listing<>(name, groups)
                .link(
                        "Group",
                        group -> group.group().name(),
                        group -> Route.fill(path, group.group().name()))
                .state(
                        "Standing",
                        group -> summary(group).standing().label(group.group().enforced()),
                        group -> Frame.tone(summary(group)))
                .figure(
                        "Budget",
                        group -> amount(group, BudgetPosition::budget),
                        group -> micros(group, BudgetPosition::budget))
                .figure(
                        "Spent",
                        group -> amount(group, BudgetPosition::spent),
                        group -> micros(group, BudgetPosition::spent))
                .figure(
                        "Left",
                        group -> amount(group, BudgetPosition::left),
                        group -> micros(group, BudgetPosition::left))
                .text(
                        "Until",
                        group -> position(group)
                                .map(position -> position.period().last().toString())
                                .orElse(""));
    }

    private static GroupSummary summary(GroupStatus group) {
        return group.summary().orElseThrow();
    }

    private static Optional<BudgetPosition> position(GroupStatus group) {
        return group.summary().map(GroupSummary::position);
    }

    private static String amount(GroupStatus group, Function<BudgetPosition, Long> part) {
        return position(group)
                .map(position -> position.show(part.apply(position)))
                .orElse("");
    }

    private static Long micros(GroupStatus group, Function<BudgetPosition, Long> part) {
        return position(group).map(part).orElse(0L);
    }
}
