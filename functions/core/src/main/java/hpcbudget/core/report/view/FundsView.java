package hpcbudget.core.report.view;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import hpcbudget.core.cluster.Association;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Dates;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.ledger.fund.Allowance;
import hpcbudget.core.ledger.fund.FundBalance;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.policy.funds.FundsStatus;
import hpcbudget.core.policy.funds.MembersStatus;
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
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The words for funds, and for members' own limits. */
public final class FundsView implements PolicyView {
    /** What the label of one fund's figure begins with. */
    public static final String FUND = "Fund ";

    @Override
    public Optional<Explanation> explain(GroupStatus group, Proposal limit, boolean tooLarge) {
        FundHoldReasons reasons = new FundHoldReasons(group, limit, tooLarge);
        if (limit.source().equals(LimitSource.MEMBER) || limit.source().equals(LimitSource.MEMBER_RESERVE)) {
            return reasons.ofMember();
        }
        return limit.source().equals(LimitSource.FUND) || limit.source().equals(LimitSource.FUND_RESERVE)
                ? reasons.ofAccount()
                : Optional.empty();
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
                .map(fund -> figure(fund, fund.account() == null ? "" : ", for jobs with --account=" + fund.account()))
                .toList();
    }

    @Override
    public Map<Association, List<LabelledValue>> figuresBelow(GroupStatus group) {
        Map<Association, List<LabelledValue>> figures = new LinkedHashMap<>();
        group.under(FundsStatus.class)
                .ifPresent(funds -> funds.accounts().forEach(account -> {
                    List<FundBalance> open = funds.under(account).open();
                    figures.put(
                            Association.of(account),
                            open.isEmpty()
                                    ? List.of(new LabelledValue("Fund", "none is open today"))
                                    : open.stream()
                                            .map(fund -> figure(fund, ""))
                                            .toList());
                }));
        Set<String> limited = group.limits().stream()
                .map(limit -> limit.proposal().target().object())
                .collect(toSet());
        for (MembersStatus.Member member :
                group.under(MembersStatus.class).map(MembersStatus::members).orElse(List.of())) {
            for (Allowance allowance : member.allowances()) {
                Association own = new Association(
                        requireNonNullElse(allowance.account(), group.group().account())
                                .name(),
                        member.name());
                if (limited.contains(own.toString())) {
                    figures.put(
                            own,
                            List.of(new LabelledValue(
                                    "Your limit",
                                    allowance.available() + " left of "
                                            + (allowance.capped() ? "your cap" : "your part of the funds"))));
                }
            }
        }
        return figures;
    }

    private static LabelledValue figure(FundBalance fund, String more) {
        return new LabelledValue(
                "Fund",
                fund.name() + " has " + fund.available() + " until "
                        + fund.days().last() + more);
    }

    /** The open funds count together, until the last of them ends. */
    @Override
    public Optional<Outlook> outlook(GroupStatus group, Spend spend, LocalDate today) {
        return group.under(FundsStatus.class)
                .filter(funds -> funds.binds(group.group()))
                .map(funds -> Outlook.ofBalance(
                        position(funds),
                        today,
                        funds.next().map(fund -> fund.days().first()),
                        List.of(),
                        summaryFigures(funds)));
    }

    private static List<LabelledValue> summaryFigures(FundsStatus funds) {
        List<LabelledValue> figures = new ArrayList<>();
        figures.add(new LabelledValue("Available now", funds.available().toString()));
        for (FundBalance fund : funds.open()) {
            figures.add(new LabelledValue(
                    FUND + fund.name(),
                    fund.balance() + " until " + Dates.full(fund.days().last())));
        }
        if (!funds.unfunded().isZero()) {
            figures.add(new LabelledValue("Unfunded", funds.unfunded().toString()));
        }
        figures.add(new LabelledValue("Recent pace", funds.weeklyPace() + " a week"));
        return figures;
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
                .reduce(DateRange::spanning)
                .orElseThrow();
        return BudgetPosition.inDollars(
                days,
                Money.sum(shown.stream().map(FundBalance::amount)),
                Money.sum(shown.stream().map(FundBalance::spent)),
                funds.weeklyPace(),
                funds.runsOut());
    }
}
