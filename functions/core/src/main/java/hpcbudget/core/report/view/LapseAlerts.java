package hpcbudget.core.report.view;

import hpcbudget.core.common.Dates;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.common.Money;
import hpcbudget.core.ledger.fund.FundBalance;
import hpcbudget.core.policy.funds.FundsStatus;
import hpcbudget.core.report.mail.EmailSection;
import hpcbudget.core.report.mail.MailRules;
import hpcbudget.core.report.mail.Notice;
import hpcbudget.core.report.status.GroupStatus;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** Tells owners 60 and 14 days before a fund ends with money in it. */
final class LapseAlerts {
    private static final int FIRST_NOTICE_DAYS = 60;
    private static final int LAST_NOTICE_DAYS = 14;

    private LapseAlerts() {}

    static List<Notice> notices(MailRules mail, List<GroupStatus> groups) {
        if (!mail.alerts()) {
            return List.of();
        }
        List<Notice> notices = new ArrayList<>();
        for (GroupStatus status : groups) {
            status.under(FundsStatus.class)
                    .ifPresent(funds -> funds.open().stream()
                            .filter(fund -> fund.lapsing().toTheCent().signum() > 0
                                    && daysLeft(funds, fund) <= FIRST_NOTICE_DAYS)
                            .forEach(fund -> mail.recipientsOrAdmin(status.group())
                                    .forEach(to -> notices.add(notice(to, funds, fund)))));
        }
        return notices;
    }

    /** The key has the last day in it, so a fund that is extended is announced afresh. */
    private static Notice notice(EmailAddress to, FundsStatus funds, FundBalance fund) {
        long days = daysLeft(funds, fund);
        boolean soon = days <= LAST_NOTICE_DAYS;
        LocalDate last = fund.days().last();
        String subject = fund.lapsing() + " of " + funds.group() + "'s fund " + fund.name() + " lapses after "
                + Dates.full(last);
        Money needed = fund.lapsing().scaled(7, days + 1);
        return new Notice(
                Notice.Kind.ALERT,
                "lapse/" + funds.group().folded() + "/" + GroupName.fold(fund.name()) + "/" + last + "/"
                        + (soon ? LAST_NOTICE_DAYS : FIRST_NOTICE_DAYS),
                to,
                subject,
                List.of(EmailSection.of(
                                subject,
                                soon,
                                "To use it all, jobs would have to draw " + needed
                                        + " a week from it. If the fund has been extended, ask the administrator to change its end.")
                        .withFigures(List.of(
                                new LabelledValue(
                                        "Left in the fund", fund.balance().toString()),
                                new LabelledValue("Pace that would use it", needed + " a week"),
                                new LabelledValue("The group's recent pace", funds.weeklyPace() + " a week")))));
    }

    private static long daysLeft(FundsStatus funds, FundBalance fund) {
        return ChronoUnit.DAYS.between(funds.day(), fund.days().last());
    }
}
