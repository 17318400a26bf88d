package hpcbudget.core.report.view;

import static java.util.Objects.requireNonNullElse;

import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.Cores;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Dates;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.policy.corelimit.CoreLimit;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.core.policy.paced.PacedStatus;
import hpcbudget.core.report.mail.EmailSection;
import hpcbudget.core.report.mail.GroupSections;
import hpcbudget.core.report.mail.MailRules;
import hpcbudget.core.report.mail.Notice;
import hpcbudget.core.report.status.BudgetPosition;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.Explanation;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.GroupSummary;
import hpcbudget.core.report.status.Outlook;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The words for a weekly core limit. */
public final class CoreLimitView implements PolicyView {
    private static final int CORRECTION_PERCENT = 10;
    private static final int NOTICE_DAYS = 14;

    private final Function<LocalDate, WeeklyDecisions> weeks;

    /** For each group whose rows all end, the last day of the last. */
    private final Map<GroupName, LocalDate> lastDays = new HashMap<>();

    private final Map<LocalDate, Map<GroupName, CoreLimit>> earlierLimits = new HashMap<>();

    public CoreLimitView(Function<LocalDate, WeeklyDecisions> weeks, List<BudgetRow> rows) {
        this.weeks = weeks;
        rows.forEach(row ->
                lastDays.merge(row.group().name(), requireNonNullElse(row.until(), LocalDate.MAX), DateRange::later));
        lastDays.values().removeIf(LocalDate.MAX::equals);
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
    public Optional<Outlook> outlook(GroupStatus group, Spend spend, LocalDate today) {
        return group.under(CoreLimit.class).map(limit -> outlook(limit, spend, today));
    }

    @Override
    public List<EmailSection.Bar> bars(GroupStatus group, Supplier<List<EmailSection.Bar>> weeks) {
        return group.under(CoreLimit.class).isPresent() ? weeks.get() : List.of();
    }

    /** At most one correction to the weekly mail for each group, a week in danger, and the end of a budget. */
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
        notices.addAll(WeekAlerts.notices(rules, status, sections));
        for (GroupStatus group : status.groups()) {
            LocalDate last = lastDays.get(group.group().name());
            if (last != null && group.under(CoreLimit.class).isPresent() && endsSoon(last, status.today())) {
                notices.addAll(
                        sections.alert(rules, group, "budget-ends/" + last, "its budget ends on " + Dates.full(last)));
            }
        }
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
                (group.group().enforced() ? "Limit revised from " : "Limit would be revised from ")
                        + first.limit().count() + " to " + now.limit() + ": " + parts.sentence(group),
                parts.of(group)));
    }

    private Outlook outlook(CoreLimit limit, Spend spend, LocalDate today) {
        LocalDate monday = DateRange.mondayOf(today);
        LocalDate last = lastDays.getOrDefault(limit.group(), LocalDate.MAX);
        boolean ended = last.isBefore(today);
        DateRange week = ended
                ? new DateRange(DateRange.mondayOf(last), last)
                : new DateRange(monday, DateRange.earlier(last, monday.plusDays(6)));
        Optional<BudgetPosition> position = Optional.of(BudgetPosition.inDollars(
                week,
                ended ? limit.windowBudget() : limit.budget(),
                spend.of(limit.group(), week.within(new DateRange(limit.window().first(), today))),
                limit.cost(),
                Optional.empty()));
        List<String> details = new ArrayList<>(List.of(Dates.brief(limit.window()) + " cost " + limit.cost()
                + (limit.overBudget()
                        ? ", which is " + limit.overspend() + " over its budget of "
                        : ", within its budget of ")
                + limit.judgedBy() + "."));
        if (endsSoon(last, today)) {
            details.add("The budget ends on " + Dates.full(last)
                    + ". Ask the administrator to renew it if the work goes on.");
        }
        List<LabelledValue> figures = List.of(new LabelledValue("Core limit", limit.limit() + change(limit, monday)));
        if (limit.limit().count() == 0) {
            return new Outlook(
                    GroupSummary.Standing.WAITING,
                    limit.defaultLimit().count() == 0 ? "" : " this week",
                    Outlook.ASK,
                    details,
                    position,
                    figures);
        }
        boolean reduced = limit.reduced();
        return new Outlook(
                reduced ? GroupSummary.Standing.REDUCED : GroupSummary.Standing.RUNNING,
                " on " + limit.limit(),
                reduced
                        ? "Keep to the budget to have " + limit.defaultLimit().count() + " again"
                        : endsSoon(last, today) ? "Ask the administrator to renew it" : Outlook.NOTHING_TO_DO,
                details,
                position,
                figures);
    }

    private String change(CoreLimit limit, LocalDate monday) {
        CoreLimit before = earlierLimits
                .computeIfAbsent(monday, week -> weeks.apply(week.minusWeeks(1)).latestLimits())
                .get(limit.group());
        long rise = before == null ? 0 : limit.limit().count() - before.limit().count();
        return before == null || rise == 0
                ? ""
                : (rise > 0 ? ", up from " : ", down from ") + before.limit().count();
    }

    private static boolean endsSoon(LocalDate last, LocalDate today) {
        return new DateRange(today, today.plusDays(NOTICE_DAYS)).contains(last);
    }

    private static Explanation ofWeeklyBudget(GroupStatus status, Proposal proposal, boolean tooLarge) {
        boolean lowered =
                status.under(CoreLimit.class).filter(CoreLimit::reduced).isPresent();
        return new Explanation(
                status.group().name() + "'s weekly budget" + Explanation.allows(proposal),
                Explanation.sooner(tooLarge) + (lowered ? "after a week within budget" : "when the budget is raised"),
                Explanation.command("boost", status) + " --budget");
    }
}
