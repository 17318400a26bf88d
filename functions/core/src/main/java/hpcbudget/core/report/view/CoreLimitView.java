package hpcbudget.core.report.view;

import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.Cores;
import hpcbudget.core.common.Dates;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.policy.PolicyStatus;
import hpcbudget.core.policy.corelimit.CoreLimit;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.core.policy.paced.PacedStatus;
import hpcbudget.core.report.mail.EmailSection;
import hpcbudget.core.report.mail.GroupSections;
import hpcbudget.core.report.mail.MailRules;
import hpcbudget.core.report.mail.Notice;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.Explanation;
import hpcbudget.core.report.status.GroupStatus;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The words for a weekly core limit. */
public final class CoreLimitView implements PolicyView {
    private static final int CORRECTION_PERCENT = 10;

    private final Function<LocalDate, WeeklyDecisions> weeks;

    public CoreLimitView(Function<LocalDate, WeeklyDecisions> weeks) {
        this.weeks = weeks;
    }

    /** The weekly core limit, unless a freeze makes it none. */
    public static Optional<Cores> coresAllowed(GroupStatus group) {
        return group.stopped()
                ? Optional.of(Cores.NONE)
                : group.under(CoreLimit.class).map(CoreLimit::limit);
    }

    @Override
    public Optional<Explanation> explain(GroupStatus group, Proposal limit, boolean tooLarge) {
        return limit.source().equals(LimitSource.BUDGET)
                        && group.under(PacedStatus.class).isEmpty()
                ? Optional.of(ofWeeklyBudget(group, limit, tooLarge))
                : Optional.empty();
    }

    @Override
    public Optional<String> budget(GroupStatus group) {
        return group.under(CoreLimit.class)
                .map(limit -> limit.budget() + " a week; " + limit.cost() + " spent from " + limit.window());
    }

    @Override
    public Optional<EmailSection> section(PolicyStatus status, Supplier<List<EmailSection.Bar>> bars) {
        return status instanceof CoreLimit limit
                ? Optional.of(coreLimit(limit).withBars(bars.get()))
                : Optional.empty();
    }

    /** At most one correction to the weekly mail for each group, and the first dear day of a week. */
    @Override
    public List<Notice> alerts(MailRules rules, CycleStatus status, GroupSections sections) {
        Map<GroupName, CoreLimit> first = weeks.apply(status.week()).firstLimits();
        List<Notice> notices = new ArrayList<>();
        for (GroupStatus group : status.groups()) {
            rules.recipients(group.group())
                    .forEach(owner -> correction(
                                    owner, group, first.get(group.group().name()), status.week(), sections)
                            .ifPresent(notices::add));
        }
        notices.addAll(DailyAlerts.notices(
                rules, status.directory().withPolicy(PolicyType.CORE_LIMIT), sections.spend(), status.today()));
        return notices;
    }

    /** Monday's bill is incomplete. If the rest of it costs a group a tenth of its cores, Monday's letter has become misleading. */
    private static Optional<Notice> correction(
            EmailAddress owner, GroupStatus group, @Nullable CoreLimit first, LocalDate week, GroupSections parts) {
        CoreLimit now = group.under(CoreLimit.class).orElse(null);
        if (first == null
                || now == null
                || !group.current()
                || !now.overBudget()
                || now.limit().count() >= first.limit().count()
                || (first.overBudget()
                        && now.limit().count() * 100 > first.limit().count() * (100 - CORRECTION_PERCENT))) {
            return Optional.empty();
        }
        return Optional.of(new Notice(
                Notice.Kind.WEEKLY,
                week + "/revised/" + now.group().folded(),
                owner,
                "Over budget: " + now.group() + ", limit revised from "
                        + first.limit().count() + " to " + now.limit(),
                parts.of(group)));
    }

    private static Explanation ofWeeklyBudget(GroupStatus status, Proposal proposal, boolean tooLarge) {
        CoreLimit weekly = status.under(CoreLimit.class).orElse(null);
        boolean lowered =
                weekly != null && weekly.limit().count() < weekly.defaultLimit().count();
        return new Explanation(
                status.group().name() + "'s weekly budget" + Explanation.allows(proposal),
                Explanation.sooner(tooLarge) + (lowered ? "after a week within budget" : "when the budget is raised"),
                Explanation.command("boost", status) + " --budget");
    }

    private static EmailSection coreLimit(CoreLimit limit) {
        String lead = (limit.overBudget() ? "Over budget by " + limit.cost().minus(limit.budget()) : "Within budget")
                + ". The limit is " + limit.limit() + ".";
        return EmailSection.of(limit.group().toString(), limit.overBudget(), lead)
                .withFigures(List.of(
                        new LabelledValue(
                                "Spent, " + Dates.brief(limit.window()),
                                limit.cost().toString()),
                        new LabelledValue("Weekly budget", limit.budget().toString()),
                        new LabelledValue(
                                "Core limit",
                                limit.limit().count()
                                        + (limit.limit().count()
                                                        < limit.defaultLimit().count()
                                                ? ", down from "
                                                        + limit.defaultLimit().count()
                                                : ""))));
    }
}
