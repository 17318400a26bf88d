package hpcbudget.core.cycle;

import hpcbudget.core.corelimit.Week;
import hpcbudget.core.cost.Spend;
import hpcbudget.core.group.Keeping;
import hpcbudget.core.mail.MailRules;
import hpcbudget.core.mail.Mailer;
import hpcbudget.core.mail.Notice;
import hpcbudget.core.mail.Outbox;
import hpcbudget.core.mail.Part;
import hpcbudget.core.notice.AdminSummary;
import hpcbudget.core.notice.DailyAlerts;
import hpcbudget.core.notice.GroupParts;
import hpcbudget.core.notice.PaceAlerts;
import hpcbudget.core.notice.WeeklyLetters;
import hpcbudget.core.notice.WideJobs;
import hpcbudget.core.paced.PacedRules;
import hpcbudget.core.policy.Facts;
import hpcbudget.core.resize.Resizing;
import hpcbudget.core.status.Status;
import hpcbudget.core.store.Session;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.EmailAddress;
import hpcbudget.core.value.Problem;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** States everything that people should know after a cycle, and sends what they have not heard. */
final class Notification {
    private final MailRules rules;
    private final Optional<PacedRules> paced;
    private final Mailer mailer;
    private final Session session;
    private final Facts facts;
    private final List<Resizing.Stopped> stopped;
    private final BooleanSupplier timeIsLeft;

    Notification(
            MailRules rules,
            Optional<PacedRules> paced,
            Mailer mailer,
            Session session,
            Facts facts,
            List<Resizing.Stopped> stopped,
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
    Status sendEverything(Status status) {
        return send(
                status,
                aboutGroups(
                        status, facts.spend().orElseGet(() -> new Spend(DateRange.sevenDaysBefore(status.today())))),
                Outbox::forgetAllBut);
    }

    Status sendAboutMachines(Status status) {
        return send(status, List.of(), (outbox, stated) -> {});
    }

    private Status send(Status status, List<Notice> aboutGroups, BiConsumer<Outbox, List<Notice>> whenStated) {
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

    private List<Notice> aboutJob(Resizing.Stopped each) {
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
                        List.of(Part.of(subject, true, each.why()))))
                .toList();
    }

    private List<Notice> toAdmin(List<Problem> problems) {
        return problems.stream()
                .map(problem -> Notice.of(problem, rules.admin()))
                .toList();
    }

    private List<Notice> aboutGroups(Status status, Spend spend) {
        LocalDate monday = status.week();
        SortedMap<String, Week> weeks =
                session.days(Week.SHELF, new DateRange(monday.minusWeeks(GroupParts.WEEKS_SHOWN - 1L), monday));
        Week thisWeek = weeks.getOrDefault(monday.toString(), new Week(monday, List.of()));
        List<Notice> notices = new ArrayList<>(
                AdminSummary.notice(status, rules.admin()).stream().toList());
        notices.addAll(
                new WeeklyLetters(rules, new GroupParts(monday, spend, weeks.values())).notices(status, thisWeek));
        notices.addAll(DailyAlerts.notices(rules, facts.roster().keptBy(Keeping.CORE_LIMIT), spend, facts.today()));
        notices.addAll(WideJobs.notices(rules, facts.roster(), status.queues()));
        paced.ifPresent(pacing -> notices.addAll(PaceAlerts.notices(rules, pacing, status.groups())));
        return notices;
    }
}
