package hpcbudget.core.report.view;

import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.Dates;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.policy.PolicyStatus;
import hpcbudget.core.policy.paced.PacedRules;
import hpcbudget.core.policy.paced.PacedStatus;
import hpcbudget.core.report.mail.EmailSection;
import hpcbudget.core.report.mail.GroupSections;
import hpcbudget.core.report.mail.MailRules;
import hpcbudget.core.report.mail.Notice;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.Explanation;
import hpcbudget.core.report.status.GroupStatus;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The words for a paced budget. */
public record PacedView(Optional<PacedRules> paced) implements PolicyView {
    @Override
    public Optional<Explanation> explain(GroupStatus group, Proposal limit, boolean tooLarge) {
        return group.under(PacedStatus.class)
                .filter(pace -> limit.source().equals(LimitSource.BUDGET))
                .map(pace -> ofPacedBudget(group, pace, limit, tooLarge));
    }

    @Override
    public Optional<String> budget(GroupStatus group) {
        return group.under(PacedStatus.class)
                .map(pace -> pace.total() + " until " + pace.period().last() + "; " + pace.spent() + " spent, "
                        + pace.available() + " available now");
    }

    @Override
    public Optional<EmailSection> section(PolicyStatus status, Supplier<List<EmailSection.Bar>> bars) {
        return status instanceof PacedStatus pace ? Optional.of(pace(pace).withBars(bars.get())) : Optional.empty();
    }

    @Override
    public List<Notice> alerts(MailRules rules, CycleStatus status, GroupSections sections) {
        return paced.map(pacing -> PaceAlerts.notices(rules, pacing, status.groups()))
                .orElse(List.of());
    }

    static EmailSection pace(PacedStatus pace) {
        String lead = !pace.active()
                ? "The budget's period has ended, and new jobs wait."
                : pace.runsOut()
                        .map(day -> day.equals(pace.day())
                                ? "Nothing is available now. Jobs wait until more is released."
                                : "At this pace, jobs will begin to wait on " + Dates.full(day) + ".")
                        .orElse("At this pace, the budget lasts until the period ends on "
                                + Dates.full(pace.period().last()) + ".");
        return EmailSection.of(pace.group().toString(), PaceAlerts.urgent(pace), lead)
                .withFigures(List.of(
                        new LabelledValue("Available now", pace.available().toString()),
                        new LabelledValue("Spent so far", pace.spent().toString()),
                        new LabelledValue("Budget for the period", pace.total().toString()),
                        new LabelledValue("Recent pace", pace.weeklyPace() + " a week")));
    }

    private static Explanation ofPacedBudget(
            GroupStatus status, PacedStatus pace, Proposal proposal, boolean tooLarge) {
        boolean money = Explanation.isAboutFunds(proposal);
        return new Explanation(
                status.group().name() + "'s paced budget"
                        + (money ? " has too little available for the time asked for" : Explanation.allows(proposal)),
                pace.active()
                        ? Explanation.sooner(tooLarge)
                                + (money ? "as each day releases more" : "when maxCores is raised")
                        : "when a new period starts",
                money ? Explanation.command("boost", status) + " --advance" : "an administrator, by changing maxCores");
    }
}
