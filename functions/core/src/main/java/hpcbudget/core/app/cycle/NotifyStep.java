package hpcbudget.core.app.cycle;

import hpcbudget.core.app.service.Outbox;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.core.policy.paced.PacedRules;
import hpcbudget.core.policy.resize.ResizeDecision;
import hpcbudget.core.report.mail.AdminSummary;
import hpcbudget.core.report.mail.EmailSection;
import hpcbudget.core.report.mail.GroupSections;
import hpcbudget.core.report.mail.MailRules;
import hpcbudget.core.report.mail.Mailer;
import hpcbudget.core.report.mail.Notice;
import hpcbudget.core.report.mail.WeeklyEmails;
import hpcbudget.core.report.mail.WideJobAlerts;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.view.DailyAlerts;
import hpcbudget.core.report.view.PaceAlerts;
import hpcbudget.core.store.StoreSession;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** States everything that people should know after a cycle, and sends what they have not heard. */
final class NotifyStep {
    private final MailRules rules;
    private final Optional<PacedRules> paced;
    private final Mailer mailer;
    private final StoreSession session;
    private final PolicyInputs facts;
    private final List<ResizeDecision.Stopped> stopped;
    private final BooleanSupplier timeIsLeft;

    NotifyStep(
            MailRules rules,
            Optional<PacedRules> paced,
            Mailer mailer,
            StoreSession session,
            PolicyInputs facts,
            List<ResizeDecision.Stopped> stopped,
            BooleanSupplier timeIsLeft) {
        this.rules = rules;
        this.paced = paced;
        this.mailer = mailer;
        this.session = session;
        this.facts = facts;
        this.stopped = stopped;
        this.timeIsLeft = timeIsLeft;
    }

    /** The status, with what was sent and what could not be. The cycle has looked at everything, so what it does not state has ceased to be true. */
    CycleStatus sendEverything(CycleStatus status) {
        return send(
                status,
                aboutGroups(
                        status, facts.spend().orElseGet(() -> new Spend(DateRange.sevenDaysBefore(status.today())))),
                Outbox::forgetAllBut);
    }

    CycleStatus sendAboutMachines(CycleStatus status) {
        return send(status, List.of(), (outbox, stated) -> {});
    }

    private CycleStatus send(
            CycleStatus status, List<Notice> aboutGroups, BiConsumer<Outbox, List<Notice>> whenStated) {
        List<Notice> notices = new ArrayList<>(toAdmin(status.problems()));
        notices.addAll(aboutGroups);
        stopped.forEach(each -> notices.addAll(aboutJob(each)));
        Outbox outbox = new Outbox(session, status.at());
        outbox.post(notices, rules.from());
        Outbox.Delivery first = outbox.deliver(mailer, timeIsLeft);

        notices.addAll(toAdmin(first.problems()));
        outbox.post(notices, rules.from());
        whenStated.accept(outbox, notices);
        Outbox.Delivery second =
                first.problems().isEmpty() ? new Outbox.Delivery(0, List.of()) : outbox.deliver(mailer, timeIsLeft);
        return status.with(first.sent(), first.problems()).with(second.sent(), second.problems());
    }

    private List<Notice> aboutJob(ResizeDecision.Stopped each) {
        String subject = "Job " + each.job().id() + " cannot fit the cluster";
        Stream<EmailAddress> owners = facts.roster().withAccount(each.job().account()).stream()
                .flatMap(group -> rules.recipients(group).stream());
        return Stream.concat(owners, rules.addressOf(each.job().user()).stream())
                .distinct()
                .map(owner -> new Notice(
                        Notice.Kind.ALERT,
                        "job/" + each.job().id() + "/" + each.job().submit(),
                        owner,
                        subject,
                        List.of(EmailSection.of(subject, true, each.why()))))
                .toList();
    }

    private List<Notice> toAdmin(List<Problem> problems) {
        return problems.stream()
                .map(problem -> Notice.of(problem, rules.admin()))
                .toList();
    }

    private List<Notice> aboutGroups(CycleStatus status, Spend spend) {
        LocalDate monday = status.week();
        SortedMap<String, WeeklyDecisions> weeks = session.days(
                WeeklyDecisions.SHELF, new DateRange(monday.minusWeeks(GroupSections.WEEKS_SHOWN - 1L), monday));
        WeeklyDecisions thisWeek = weeks.getOrDefault(monday.toString(), new WeeklyDecisions(monday, List.of()));
        List<Notice> notices = new ArrayList<>(
                AdminSummary.notice(status, rules.admin()).stream().toList());
        notices.addAll(
                new WeeklyEmails(rules, new GroupSections(monday, spend, weeks.values())).notices(status, thisWeek));
        notices.addAll(
                DailyAlerts.notices(rules, facts.roster().withPolicy(PolicyType.CORE_LIMIT), spend, facts.today()));
        notices.addAll(WideJobAlerts.notices(rules, facts.roster(), status.queues()));
        paced.ifPresent(pacing -> notices.addAll(PaceAlerts.notices(rules, pacing, status.groups())));
        return notices;
    }
}
