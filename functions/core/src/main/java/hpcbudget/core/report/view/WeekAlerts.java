package hpcbudget.core.report.view;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.policy.corelimit.CoreLimit;
import hpcbudget.core.report.mail.GroupSections;
import hpcbudget.core.report.mail.MailRules;
import hpcbudget.core.report.mail.Notice;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** Tells owners once in a week if it is heading over budget, while they can still change that. */
final class WeekAlerts {
    /** A week that ends less than this far over its budget costs too few cores to interrupt anyone for. */
    private static final int MARGIN_PERCENT = 10;

    private WeekAlerts() {}

    static List<Notice> notices(MailRules rules, CycleStatus status, GroupSections sections) {
        List<Notice> notices = new ArrayList<>();
        for (GroupStatus group : status.groups()) {
            Money budget = group.under(CoreLimit.class).map(CoreLimit::budget).orElse(Money.ZERO);
            GroupName name = group.group().name();
            Money soFar = sections.spend().of(name, new DateRange(status.week(), status.today()));
            if (!budget.isZero()
                    && (soFar.exceeds(budget)
                            || soFar.plus(rest(name, budget, sections.spend(), status))
                                    .exceeds(budget.scaled(100 + MARGIN_PERCENT, 100)))) {
                notices.addAll(sections.alert(
                        rules,
                        group,
                        status.week().toString(),
                        "this week has cost " + soFar + " of " + budget
                                + " so far, so spend less or have fewer cores next week"));
            }
        }
        return notices;
    }

    /** The days that have no bill yet are taken to cost what they did last week, as weekends differ, and at most their part of the budget. */
    private static Money rest(GroupName group, Money budget, Spend spend, CycleStatus status) {
        LocalDate billed = new DateRange(status.week(), status.today())
                .days().stream()
                        .filter(day -> !spend.of(group, day).isZero())
                        .reduce(status.week().minusDays(1), DateRange::later);
        Money part = budget.scaled(1, 7);
        boolean known =
                !spend.of(group, DateRange.sevenDaysBefore(status.week())).isZero();
        return Money.sum(new DateRange(billed.plusDays(1), status.week().plusDays(6))
                .days().stream()
                        .map(day -> known ? spend.of(group, day.minusWeeks(1)).atMost(part) : part));
    }
}
