package hpcbudget.core.report.mail;

import hpcbudget.core.cluster.check.Protection;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Dates;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.WeeklyBudgets;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.GroupSummary;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The sections of a letter that say where one group stands. */
public final class GroupSections {
    /** How many weeks a letter draws bars for. */
    public static final int WEEKS_SHOWN = 6;

    private final LocalDate monday;
    private final Spend spend;
    private final WeeklyBudgets budgets;
    private final List<? extends MailView> views;

    public GroupSections(LocalDate monday, Spend spend, WeeklyBudgets budgets, List<? extends MailView> views) {
        this.monday = monday;
        this.spend = spend;
        this.budgets = budgets;
        this.views = views;
    }

    public Spend spend() {
        return spend;
    }

    public List<EmailSection> of(GroupStatus status) {
        Group group = status.group();
        if (!status.current()) {
            return List.of(
                    EmailSection.of(
                            group.name().toString(),
                            false,
                            "This week's figures could not be worked out, so its limit stays as it was. The administrator has been told."));
        }
        GroupSummary summary = status.requireSummary();
        List<EmailSection> parts = new ArrayList<>(List.of(EmailSection.of(
                        group.name().toString(), summary.needsAttention(), summary.sentence())
                .withFigures(summary.figures())
                .withBars(views.stream()
                        .flatMap(view -> view.bars(status, () -> bars(group)).stream())
                        .toList())));
        status.statuses()
                .forEach(each -> views.forEach(view -> view.section(each).ifPresent(parts::add)));
        EmailSection last = parts.remove(parts.size() - 1);
        List<LabelledValue> figures = Stream.concat(last.figures().stream(), spend.thisMonth(group.name()).stream())
                .toList();
        parts.add(last.withFigures(figures)
                .withNotes(Stream.of(
                                summary.details().stream(),
                                status.arithmetic().stream(),
                                Stream.of(effect(status)),
                                status.gaps().stream().map(Protection.Caveat::sentence))
                        .flatMap(notes -> notes)
                        .toList()));
        return parts;
    }

    /** Whether its jobs can run, how much is left, until when, and what to do. */
    public String sentence(GroupStatus status) {
        GroupSummary summary = status.requireSummary();
        return summary.headline() + ". " + summary.advice();
    }

    /** Tells the group's owners, or else the administrator, of something to act on, unless the site wants no alerts. */
    public List<Notice> alert(MailRules rules, GroupStatus status, String key, String news) {
        return rules.alerts() ? tell(rules.recipientsOrAdmin(status.group()), status, key, news) : List.of();
    }

    /** @param news what has happened, or empty if the group's summary says it */
    List<Notice> tell(List<EmailAddress> people, GroupStatus status, String key, String news) {
        if (!status.current() || people.isEmpty()) {
            return List.of();
        }
        GroupName name = status.group().name();
        GroupSummary summary = status.requireSummary();
        String subject = news.isEmpty() ? sentence(status) : summary.headline() + "; " + news;
        List<EmailSection> parts = Stream.concat(
                        news.isEmpty()
                                ? Stream.empty()
                                : Stream.of(
                                        EmailSection.of("News for " + name, summary.needsAttention(), subject + ".")),
                        of(status).stream())
                .toList();
        return people.stream()
                .map(to ->
                        new Notice(Notice.Kind.ALERT, key + "/" + name.folded(), to, "HPC budget: " + subject, parts))
                .toList();
    }

    private List<EmailSection.Bar> bars(Group group) {
        List<EmailSection.Bar> bars = new ArrayList<>();
        for (int back = WEEKS_SHOWN - 1; back >= 0; back--) {
            DateRange week = DateRange.sevenDaysBefore(monday.minusWeeks(back));
            Money spent = spend.of(group.name(), week);
            Money budget = budgets.of(group, week);
            if (!bars.isEmpty() || !spent.isZero() || back == 0) {
                bars.add(new EmailSection.Bar(Dates.brief(week.first()), spent, budget));
            }
        }
        return bars;
    }

    private static String effect(GroupStatus status) {
        String why = status.caveat().isEmpty() ? "" : " (" + status.caveat() + ")";
        return switch (status.state()) {
            case ENFORCED ->
                "Slurm is enforcing this. A job that would pass the limit waits in the queue; no running job is stopped for money."
                        + (status.gaps().isEmpty() ? "" : " The group can still overspend.");
            case OBSERVED -> "This is for information: the limit is not applied to your jobs.";
            case NOT_APPLIED -> "The limit has not been applied yet" + why + ".";
            case NOT_ENFORCED -> "The limit is set, but jobs can pass it" + why + ".";
        };
    }
}
