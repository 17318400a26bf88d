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
    static Listing<GroupStatus> of(List<GroupStatus> groups, String path) {
        Listing<GroupStatus> list = new Listing<>("groups", groups)
                .link(
                        "Group",
                        group -> group.group().name(),
                        group -> Route.fill(path, group.group().name()))
                .state(
                        "Standing",
                        group -> group.requireSummary()
                                .standing()
                                .label(group.group().enforced()),
                        group -> Frame.tone(group.requireSummary()));
        addAmount(list, "Budget", BudgetPosition::budget);
        addAmount(list, "Spent", BudgetPosition::spent);
        addAmount(list, "Left", BudgetPosition::left);
        return list.text(
                "Until",
                group -> position(group)
                        .map(position -> position.period().last().toString())
                        .orElse(""));
    }

    private static Optional<BudgetPosition> position(GroupStatus group) {
        return group.summary().map(GroupSummary::position);
    }

    private static void addAmount(Listing<GroupStatus> list, String heading, Function<BudgetPosition, Long> part) {
        list.figure(
                heading,
                group -> position(group)
                        .map(position -> position.show(part.apply(position)))
                        .orElse(""),
                group -> position(group).map(part).orElse(0L));
    }
}
