package hpcbudget.core.app.cycle;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.app.service.Outbox;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.DailyBudgets;
import hpcbudget.core.group.WeeklyBudgets;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.report.mail.AdminSummary;
import hpcbudget.core.report.mail.GroupSections;
import hpcbudget.core.report.mail.MailRules;
import hpcbudget.core.report.mail.Mailer;
import hpcbudget.core.report.mail.Notice;
import hpcbudget.core.report.mail.StandingAlerts;
import hpcbudget.core.report.mail.WeeklyEmails;
import hpcbudget.core.report.mail.WideJobAlerts;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.view.PolicyView;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** States everything that people should know after a cycle, and sends what they have not heard. */
final class NotifyStep {
    private final MailRules rules;
    private final List<PolicyView> views;
    private final Mailer mailer;
    private final Repositories store;
    private final PolicyInputs inputs;
    private final List<Notice> aboutMachines;
    private final BooleanSupplier timeIsLeft;

    NotifyStep(
            MailRules rules,
            List<PolicyView> views,
            Mailer mailer,
            Repositories store,
            PolicyInputs inputs,
            List<Notice> aboutMachines,
            BooleanSupplier timeIsLeft) {
        this.rules = rules;
        this.views = views;
        this.mailer = mailer;
        this.store = store;
        this.inputs = inputs;
        this.aboutMachines = aboutMachines;
        this.timeIsLeft = timeIsLeft;
    }

    /** The status, with what was sent and what could not be. The cycle has looked at everything, so what it does not state has ceased to be true. */
    CycleStatus sendEverything(CycleStatus status, List<Notice> aboutRequests) {
        return send(
                status,
                Stream.concat(aboutRequests.stream(), aboutGroups(status, inputs.spendOrNone()).stream())
                        .toList(),
                Outbox::forgetAllBut);
    }

    CycleStatus sendAboutMachines(CycleStatus status) {
        return send(status, List.of(), (outbox, stated) -> {});
    }

    private CycleStatus send(
            CycleStatus status, List<Notice> aboutGroups, BiConsumer<Outbox, List<Notice>> whenStated) {
        List<Notice> notices = new ArrayList<>(toAdmin(status.problems()));
        notices.addAll(aboutGroups);
        notices.addAll(aboutMachines);
        Outbox outbox = new Outbox(store.mail(), status.at());
        outbox.post(notices, rules.from());
        Outbox.Delivery first = outbox.deliver(mailer, timeIsLeft);

        notices.addAll(toAdmin(first.problems()));
        outbox.post(notices, rules.from());
        whenStated.accept(outbox, notices);
        Outbox.Delivery second =
                first.problems().isEmpty() ? new Outbox.Delivery(0, List.of()) : outbox.deliver(mailer, timeIsLeft);
        return status.with(first.sent(), first.problems()).with(second.sent(), second.problems());
    }

    private List<Notice> toAdmin(List<Problem> problems) {
        return problems.stream()
                .map(problem -> Notice.of(problem, rules.admin()))
                .toList();
    }

    private List<Notice> aboutGroups(CycleStatus status, Spend spend) {
        LocalDate monday = status.week();
        GroupSections sections = new GroupSections(
                monday,
                spend,
                new WeeklyBudgets(
                        new DailyBudgets(
                                store.budgets().read(),
                                new DateRange(monday.minusWeeks(GroupSections.WEEKS_SHOWN), monday)),
                        inputs.orders()),
                views);
        List<Notice> notices = new ArrayList<>(
                AdminSummary.notice(status, rules.admin()).stream().toList());
        notices.addAll(new WeeklyEmails(rules, sections).notices(status));
        notices.addAll(new StandingAlerts(rules, sections, inputs.orders()).notices(status));
        views.forEach(view -> notices.addAll(view.alerts(rules, status, sections)));
        notices.addAll(WideJobAlerts.notices(rules, inputs.directory(), status.queues()));
        return notices;
    }
}
