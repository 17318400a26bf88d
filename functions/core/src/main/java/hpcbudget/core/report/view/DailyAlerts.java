package hpcbudget.core.report.view;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Dates;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.Group;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.report.mail.EmailSection;
import hpcbudget.core.report.mail.MailRules;
import hpcbudget.core.report.mail.Notice;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells owners of the first day in a week that costs more than a seventh of the weekly budget. */
final class DailyAlerts {
    /** A day's bill takes about this long to arrive, so Saturday's and Sunday's can still be news in the next week. */
    private static final int BILLING_DELAY_DAYS = 2;

    private DailyAlerts() {}

    public static List<Notice> notices(MailRules rules, Collection<Group> groups, Spend spend, LocalDate today) {
        LocalDate monday = DateRange.mondayOf(today);
        List<Notice> notices = new ArrayList<>();
        for (Group group : groups) {
            Stream.concat(
                            firstDearDay(group, spend, DateRange.sevenDaysBefore(monday))
                                    .filter(day -> !day.isBefore(today.minusDays(BILLING_DELAY_DAYS)))
                                    .stream(),
                            firstDearDay(group, spend, new DateRange(monday, today)).stream())
                    .forEach(day -> rules.recipientsOrAdmin(group)
                            .forEach(to -> notices.add(alert(to, group, spend, day, today))));
        }
        return notices;
    }

    private static Optional<LocalDate> firstDearDay(Group group, Spend spend, DateRange days) {
        return days.days().stream()
                .filter(day -> spend.of(group.name(), day)
                        .times(7)
                        .exceeds(group.budget().perWeek()))
                .findFirst();
    }

    private static Notice alert(EmailAddress to, Group group, Spend spend, LocalDate day, LocalDate today) {
        LocalDate monday = DateRange.mondayOf(day);
        Money budget = group.budget().perWeek();
        Money cost = spend.of(group.name(), day);
        Money soFar = spend.of(group.name(), new DateRange(monday, DateRange.earlier(today, monday.plusDays(6))));
        EmailSection part = EmailSection.of(
                        group.name().toString(),
                        true,
                        Dates.full(day) + " cost " + cost + ", which is more than a seventh of the weekly budget.")
                .withFigures(List.of(
                        new LabelledValue(
                                "A seventh of the budget", budget.scaled(1, 7).toString()),
                        new LabelledValue("Billed so far that week", soFar.toString()),
                        new LabelledValue("Weekly budget", budget.toString())))
                .withBars(List.of(new EmailSection.Bar(Dates.brief(monday), soFar, budget)))
                .withNotes(List.of(
                        group.enforced()
                                ? "One dear day changes nothing. A week that ends over budget lowers the next week's core limit in proportion."
                                : "The group is only observed, so nothing is limited.",
                        "This is the only alert for that week."));
        return new Notice(
                Notice.Kind.ALERT,
                monday + "/" + group.name().folded(),
                to,
                "Spending alert: " + group.name() + " cost " + cost + " on " + Dates.brief(day),
                List.of(part));
    }
}
