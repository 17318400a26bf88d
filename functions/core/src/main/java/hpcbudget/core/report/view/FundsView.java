package hpcbudget.core.report.view;

import static java.util.Comparator.comparing;

import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Dates;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.ledger.fund.FundBalance;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.policy.funds.FundsPolicy;
import hpcbudget.core.policy.funds.FundsStatus;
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
import java.util.stream.Stream;

/** The words for funds, and for members' own limits. */
public final class FundsView implements PolicyView {
    @Override
    public Optional<Explanation> explain(GroupStatus group, Proposal limit, boolean tooLarge) {
        return group.under(FundsStatus.class)
                .filter(funds -> limit.source().equals(FundsPolicy.SOURCE))
                .map(funds -> ofGroup(funds, limit, tooLarge));
    }

    @Override
    public Optional<String> budget(GroupStatus group) {
        return group.under(FundsStatus.class)
                .map(funds -> funds.available() + " available now, in "
                        + Text.count(funds.open().size(), "open fund"));
    }

    @Override
    public List<LabelledValue> figures(GroupStatus group, int cpusPerCore) {
        return group.under(FundsStatus.class).stream()
                .flatMap(funds -> funds.open().stream())
                .map(fund -> new LabelledValue(
                        "Fund",
                        fund.name() + " has " + fund.available() + " until "
                                + fund.days().last()
                                + (fund.account() == null ? "" : ", for jobs with --account=" + fund.account())))
                .toList();
    }

    /** The open funds count together, until the last of them ends. */
    @Override
    public Optional<Outlook> outlook(GroupStatus group, Spend spend, LocalDate today) {
        return group.under(FundsStatus.class)
                .filter(funds -> group.group().policy() == PolicyType.FUNDS || funds.begun())
                .map(funds -> Outlook.ofBalance(
                        position(funds),
                        today,
                        funds.next().map(fund -> fund.days().first()),
                        List.of(),
                        Stream.of(
                                        Stream.of(new LabelledValue(
                                                "Available now",
                                                funds.available().toString())),
                                        funds.open().stream()
                                                .map(fund -> new LabelledValue(
                                                        "Fund " + fund.name(),
                                                        fund.balance() + " until "
                                                                + Dates.full(fund.days()
                                                                        .last()))),
                                        Stream.of(funds.unfunded())
                                                .filter(cost -> !cost.isZero())
                                                .map(cost -> new LabelledValue("Unfunded", cost.toString())),
                                        Stream.of(new LabelledValue("Recent pace", funds.weeklyPace() + " a week")))
                                .flatMap(figures -> figures)
                                .toList()));
    }

    @Override
    public List<EmailSection.Bar> bars(GroupStatus group, Supplier<List<EmailSection.Bar>> weeks) {
        return group.under(FundsStatus.class).stream()
                .flatMap(funds -> funds.open().stream())
                .map(fund -> new EmailSection.Bar(fund.name(), fund.spent(), fund.amount()))
                .toList();
    }

    @Override
    public List<Notice> alerts(MailRules rules, CycleStatus status, GroupSections sections) {
        return LapseAlerts.notices(rules, status.groups());
    }

    private static Explanation ofGroup(FundsStatus funds, Proposal limit, boolean tooLarge) {
        if (!Explanation.isAboutFunds(limit)) {
            return new Explanation(
                    funds.group() + "'s maxCores" + Explanation.allows(limit),
                    Explanation.sooner(tooLarge) + "when maxCores is raised",
                    "an administrator, by changing maxCores");
        }
        return new Explanation(
                funds.open().isEmpty()
                        ? funds.group() + " has no fund that is open today"
                        : funds.group() + "'s funds have " + funds.available()
                                + " available, which is too little for the time asked for",
                Explanation.sooner(tooLarge) + moreMoney(funds.funds(), funds.day()),
                "an administrator, by editing the sheet of funds");
    }

    private static String moreMoney(List<FundBalance> funds, LocalDate today) {
        if (funds.stream().anyMatch(fund -> fund.open() && fund.balance().exceeds(fund.available()))) {
            return "as each day releases more";
        }
        return funds.stream()
                .filter(fund -> fund.days().first().isAfter(today))
                .min(comparing(fund -> fund.days().first()))
                .map(fund -> "when " + fund.name() + " opens on " + fund.days().first())
                .orElse("when a fund is added or raised");
    }

    /** With no fund open, it is that of the one that ended last, or else of the first to come. */
    private static BudgetPosition position(FundsStatus funds) {
        List<FundBalance> shown = !funds.open().isEmpty()
                ? funds.open()
                : List.of(funds.funds().stream()
                        .filter(fund -> !fund.days().first().isAfter(funds.day()))
                        .max(comparing(fund -> fund.days().last()))
                        .or(funds::next)
                        .orElseThrow());
        DateRange days = shown.stream()
                .map(FundBalance::days)
                .reduce((one, other) -> new DateRange(
                        DateRange.earlier(one.first(), other.first()), DateRange.later(one.last(), other.last())))
                .orElseThrow();
        return BudgetPosition.inDollars(
                days,
                Money.sum(shown.stream().map(FundBalance::amount)),
                Money.sum(shown.stream().map(FundBalance::spent)),
                funds.weeklyPace(),
                funds.runsOut());
    }
}
