package hpcbudget.core.report.mail;

import static java.util.Objects.requireNonNull;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Dates;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.ActiveOrders;
import hpcbudget.core.group.AdminOrder;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;

/** Tells owners when their group's jobs are about to wait, when they do, and when an order changes what it may spend. */
public record StandingAlerts(MailRules rules, GroupSections sections, ActiveOrders orders) {
    /** An order is news for this long, which outlasts a weekend without cycles. */
    private static final int NEWS_DAYS = 3;

    public List<Notice> notices(CycleStatus status) {
        return status.groups().stream()
                .flatMap(group -> Stream.concat(ofOrders(group, status.today()), ofStanding(group).stream()))
                .toList();
    }

    /** The keys have no date in them, so a group that lives at its limit is told once, not every week. */
    private List<Notice> ofStanding(GroupStatus group) {
        return switch (group.requireSummary().standing()) {
            case RUNNING_SHORT -> sections.alert(rules, group, "running-out", "");
            case WAITING -> sections.alert(rules, group, "waiting", "");
            case FROZEN, REDUCED, RUNNING -> List.of();
        };
    }

    private Stream<Notice> ofOrders(GroupStatus group, LocalDate today) {
        return Stream.concat(orders.lastFreeze(group.group()).stream(), orders.lastBoost(group.group()).stream())
                .flatMap(order -> ofOrder(group, order, today).stream());
    }

    private List<Notice> ofOrder(GroupStatus group, AdminOrder order, LocalDate today) {
        DateRange lately = new DateRange(today.minusDays(NEWS_DAYS), today);
        List<EmailAddress> owners = rules.recipients(group.group());
        String kind = Text.word(order.kind());
        LocalDate until = order.until();
        if (until != null && until.isBefore(today)) {
            return lately.contains(until)
                    ? sections.tell(
                            owners, group, "ended/" + order.at(), "its " + kind + " ended on " + Dates.brief(until))
                    : List.of();
        }
        return lately.contains(DateRange.dayOf(order.at()))
                ? sections.tell(owners, group, kind + "/" + order.at(), news(order))
                : List.of();
    }

    private static String news(AdminOrder order) {
        return switch (order.kind()) {
            case BOOST ->
                "it is boosted to " + order.amount() + " a week until " + Dates.brief(requireNonNull(order.until()));
            case ADVANCE ->
                "it may spend " + order.amount() + " early, until " + Dates.brief(requireNonNull(order.until()));
            case UNFREEZE -> "the freeze is lifted";
            case FREEZE, RETIRE, RELEASE, RESUME -> "";
        };
    }
}
