package hpcbudget.core.report.view;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Dates;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.policy.paced.PacedRules;
import hpcbudget.core.policy.paced.PacedStatus;
import hpcbudget.core.report.mail.EmailSection;
import hpcbudget.core.report.mail.MailRules;
import hpcbudget.core.report.mail.Notice;
import hpcbudget.core.report.status.GroupStatus;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Warns before the period of paced budgets ends. */
final class PaceAlerts {

    private static final int PERIOD_NOTICE_DAYS = 30;

    private PaceAlerts() {}

    static List<Notice> notices(MailRules mail, PacedRules rules, List<GroupStatus> groups) {
        Map<List<Object>, Notice> notices = new LinkedHashMap<>();
        for (GroupStatus status : groups) {
            PacedStatus pace = status.under(PacedStatus.class).orElse(null);
            if (pace == null || !status.current() || !pace.active()) {
                continue;
            }

            if (!pace.day().plusDays(PERIOD_NOTICE_DAYS).isBefore(pace.period().last())) {
                Stream.concat(Stream.of(mail.admin()), mail.recipients(status.group()).stream())
                        .map(to -> periodEnds(to, pace.period(), rules))
                        .forEach(notice -> notices.putIfAbsent(List.of(notice.to(), notice.key()), notice));
            }
        }
        return List.copyOf(notices.values());
    }

    private static Notice periodEnds(EmailAddress to, DateRange period, PacedRules rules) {
        String carry = !rules.carries()
                ? "What is left is dropped."
                : rules.carryPercent().isEmpty()
                        ? "What is left is carried over."
                        : "What is left is carried over, up to "
                                + rules.carryPercent().getAsInt() + "% of the budget.";
        String next = rules.calendar().renews()
                ? "A new period starts the next day. " + carry
                : "No new period is configured, so where budgets are enforced, new jobs will wait from the next day on.";
        String subject = "The HPC budget period ends on " + Dates.full(period.last());
        return new Notice(
                Notice.Kind.ALERT,
                "period-ends/" + period.last(),
                to,
                subject,
                List.of(EmailSection.of(subject, !rules.calendar().renews(), next)));
    }
}
