package hpcbudget.core.report.view;

import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.Dates;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.policy.paced.PacedRules;
import hpcbudget.core.policy.paced.PacedStatus;
import hpcbudget.core.report.mail.EmailSection;
import hpcbudget.core.report.mail.GroupSections;
import hpcbudget.core.report.mail.MailRules;
import hpcbudget.core.report.mail.Notice;
import hpcbudget.core.report.status.BudgetPosition;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.Explanation;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.Outlook;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The words for a paced budget. */
public record PacedView(Optional<PacedRules> paced) implements PolicyView {
    @Override
    public Optional<Explanation> explain(GroupStatus group, Proposal limit, boolean tooLarge) {
        PacedStatus pace = group.under(PacedStatus.class).orElse(null);
        if (pace != null && limit.source().equals(LimitSource.RESERVE)) {
            return Optional.of(ofReserve(group, limit, tooLarge));
        }
        if (pace != null && limit.source().equals(LimitSource.BUDGET)) {
            return Optional.of(ofPacedBudget(group, pace, limit, tooLarge));
        }
        return Optional.empty();
    }

    @Override
    public Optional<String> budget(GroupStatus group) {
        return group.under(PacedStatus.class)
                .map(pace -> pace.total() + " until " + pace.period().last() + "; " + pace.spent() + " spent, "
                        + pace.available() + " available now");
    }

    @Override
    public Optional<Outlook> outlook(GroupStatus group, Spend spend, LocalDate today) {
        return group.under(PacedStatus.class)
                .map(pace -> Outlook.ofBalance(
                        BudgetPosition.inDollars(
                                pace.period(), pace.total(), pace.spent(), pace.weeklyPace(), pace.runsOut()),
                        today,
                        pace.resumes(),
                        pace.advanceUntil() == null
                                ? List.of()
                                : List.of("An advance of " + pace.advance() + " ends on "
                                        + Dates.full(pace.advanceUntil()) + "."),
                        List.of(
                                new LabelledValue(
                                        "Available now", pace.available().toString()),
                                new LabelledValue("Recent pace", pace.weeklyPace() + " a week"))));
    }

    @Override
    public List<EmailSection.Bar> bars(GroupStatus group, Supplier<List<EmailSection.Bar>> weeks) {
        return group
                .under(PacedStatus.class)
                .map(pace -> new EmailSection.Bar("So far", pace.spent(), pace.total()))
                .stream()
                .toList();
    }

    @Override
    public List<Notice> alerts(MailRules rules, CycleStatus status, GroupSections sections) {
        return paced.map(pacing -> PaceAlerts.notices(rules, pacing, status.groups()))
                .orElse(List.of());
    }

    private static Explanation ofReserve(GroupStatus status, Proposal proposal, boolean tooLarge) {
        return new Explanation(
                status.group().name()
                        + (Explanation.isAboutFunds(proposal)
                                ? "'s paced budget has too little left for the worst case of the time asked for"
                                : "'s reserve" + Explanation.allows(proposal)),
                Explanation.sooner(tooLarge) + "when the group has more money",
                Explanation.command("boost", status));
    }

    private static Explanation ofPacedBudget(
            GroupStatus status, PacedStatus pace, Proposal proposal, boolean tooLarge) {
        boolean money = Explanation.isAboutFunds(proposal);
        return new Explanation(
                status.group().name() + "'s paced budget"
                        + (money ? " has too little available for the time asked for" : Explanation.allows(proposal)),
                pace.active()
                        ? Explanation.sooner(tooLarge)
                                + (money
                                        ? pace.resumes()
                                                        .map(day -> "from " + day + ", ")
                                                        .orElse("") + "as each day releases more"
                                        : "when maxCores is raised")
                        : pace.covered() ? "when a new period starts" : "when a row of the budget sheet covers the day",
                money ? Explanation.command("boost", status) + " --advance" : "an administrator, by changing maxCores");
    }
}
