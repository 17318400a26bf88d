package hpcbudget.core.report.view;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Dates;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.policy.allocation.AllocationStatus;
import hpcbudget.core.policy.allocation.QosLevel;
import hpcbudget.core.report.mail.GroupSections;
import hpcbudget.core.report.mail.MailRules;
import hpcbudget.core.report.mail.Notice;
import hpcbudget.core.report.status.BudgetPosition;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.Explanation;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.Outlook;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The words for an allocation and its levels.
 *
 * @param unit what the site's balances count
 */
public record AllocationView(String unit) implements PolicyView {
    private static final String BY_CHANGING = "an administrator, by changing the allocation";

    @Override
    public Optional<Explanation> explain(GroupStatus group, Proposal limit, boolean tooLarge) {
        return limit.source().equals(LimitSource.ALLOCATION)
                ? Optional.of(ofAllocation(group, limit, tooLarge))
                : Optional.empty();
    }

    @Override
    public List<LabelledValue> figures(GroupStatus group, int cpusPerCore) {
        String burst = levelsOf(group, cpusPerCore)
                .filter(level -> !level.isBase())
                .map(level -> level.factor() + "x (--qos " + level.name() + ")")
                .collect(joining(", "));
        return group.under(AllocationStatus.class)
                .map(balance -> List.of(
                        new LabelledValue(
                                "Allocation",
                                balance.terms().cores() + " from "
                                        + balance.terms().start()),
                        new LabelledValue("Ends", balance.terms().end().toString()),
                        new LabelledValue("Limit", balance.limit() + " units"),
                        new LabelledValue("Usage", balance.usage() + " units"),
                        new LabelledValue("Balance", balance.balance() + " units"),
                        new LabelledValue("Burst levels", burst.isEmpty() ? "none" : burst),
                        new LabelledValue(
                                "Storage",
                                BigDecimal.valueOf(balance.storageGb(), 3)
                                                .stripTrailingZeros()
                                                .toPlainString() + " TB")))
                .orElse(List.of());
    }

    @Override
    public List<String> levels(GroupStatus group, int cpusPerCore) {
        return levelsOf(group, cpusPerCore)
                .map(level -> level.factor() + ":" + level.name() + ":" + level.cap())
                .toList();
    }

    @Override
    public Optional<Outlook> outlook(GroupStatus group, Spend spend, LocalDate today) {
        return group.under(AllocationStatus.class).map(status -> {
            DateRange term = status.terms().term();
            long owed = -status.balance().micros();
            long weeklyPace = ExactMath.scale(
                    status.usage().micros(),
                    7,
                    Math.max(1, new DateRange(term.first(), today).within(term).length()));
            BudgetPosition position = new BudgetPosition(
                    unit, term, status.limit().micros(), status.usage().micros(), weeklyPace, owed >= 0 ? today : null);
            LocalDate resumes = today.isBefore(term.first())
                    ? term.first()
                    : today.plusDays(Math.max(0, owed)
                                    / Math.max(1, status.terms().perDay().micros())
                            + 1);
            return Outlook.ofBalance(
                    position,
                    today,
                    Optional.of(resumes).filter(term::contains),
                    List.of("The allocation of " + status.terms().cores() + " adds "
                            + position.show(status.terms().perDay().micros()) + " to its budget each day."),
                    List.of());
        });
    }

    /** Two weeks before an allocation ends. */
    @Override
    public List<Notice> alerts(MailRules rules, CycleStatus status, GroupSections sections) {
        DateRange soon = new DateRange(status.today(), status.today().plusWeeks(2));
        List<Notice> notices = new ArrayList<>();
        for (GroupStatus group : status.groups()) {
            group.under(AllocationStatus.class)
                    .map(balance -> balance.terms().end())
                    .filter(soon::contains)
                    .ifPresent(end -> notices.addAll(sections.alert(
                            rules, group, "allocation-ends/" + end, "its allocation ends on " + Dates.full(end))));
        }
        return notices;
    }

    private static Explanation ofAllocation(GroupStatus status, Proposal proposal, boolean tooLarge) {
        String name = status.group().name() + "'s allocation";

        if (status.under(AllocationStatus.class)
                .filter(AllocationStatus::active)
                .isEmpty()) {
            return new Explanation(name + " is not running", "when an allocation starts", BY_CHANGING);
        }
        return Explanation.isAboutFunds(proposal)
                ? new Explanation(
                        name + " has too small a balance for the time asked for",
                        Explanation.sooner(tooLarge) + "with the daily grants",
                        Explanation.command("adjust", status))
                : new Explanation(
                        name + Explanation.allows(proposal),
                        Explanation.sooner(tooLarge) + "when the allocation is enlarged",
                        BY_CHANGING);
    }

    private static Stream<QosLevel> levelsOf(GroupStatus status, int cpusPerCore) {
        return status.under(AllocationStatus.class).stream()
                .filter(balance -> status.limit(SlurmField.ACCOUNT_QOS).isPresent())
                .flatMap(balance -> QosLevel.of(balance.terms(), cpusPerCore).stream());
    }

    @Override
    public Optional<Explanation> explainLevel(String qos, long cap, boolean tooWide, List<String> others) {
        String ifTooWide = others.isEmpty() ? "when the allocation is enlarged" : "at a wider level";
        return QosLevel.named(qos)
                .map(level -> new Explanation(
                        "level " + qos + " allows " + cap + " CPUs at once",
                        tooWide ? ifTooWide : "as the group's jobs at that level end",
                        others.isEmpty() ? BY_CHANGING : "its user, with --qos " + String.join(" or ", others)));
    }
}
