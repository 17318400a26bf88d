package hpcbudget.core.report.view;

import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.ledger.fund.Allowance;
import hpcbudget.core.ledger.fund.FundBalance;
import hpcbudget.core.policy.funds.AccountFunds;
import hpcbudget.core.policy.funds.FundsStatus;
import hpcbudget.core.policy.funds.MembersStatus;
import hpcbudget.core.report.status.Explanation;
import hpcbudget.core.report.status.GroupStatus;
import java.util.Optional;

/** Says whose money holds a job back: the group's, one fund's or one member's. Slurm gives the same reason for all three. */
record FundHoldReasons(GroupStatus group, Proposal limit, boolean tooLarge) {
    private static final String BY_SHEET = "an administrator, by editing the sheet of funds";

    Optional<Explanation> ofAccount() {
        if (limit.source().equals(LimitSource.FUND) && !Explanation.isAboutFunds(limit)) {
            return Optional.of(Explanation.ofSetting("maxCores", group, limit, tooLarge));
        }
        return funds().map(this::ofFunds);
    }

    /** A member with no limit of their own, or with more than the account has, is held by the account's funds. */
    Optional<Explanation> ofMember() {
        String user = limit.target().user().orElseThrow();
        return group.under(MembersStatus.class)
                .flatMap(members -> members.member(user))
                .flatMap(member -> member.under(fundAccount().orElse(null)))
                .filter(own -> funds().filter(funds -> own.available().exceeds(funds.available())
                                && !funds.open().isEmpty())
                        .isEmpty())
                .map(own -> ofAllowance(user, own))
                .or(() -> funds().map(this::ofFunds));
    }

    private Explanation ofAllowance(String user, Allowance own) {
        String left = own.capped()
                ? user + "'s own cap in " + name() + " leaves "
                : user + "'s own part of " + name() + "'s funds has ";
        return new Explanation(
                left + (limit.source().isReserve() ? own.unspent() : own.available()) + shortfall(),
                (tooLarge ? "" : "as that user's running jobs end, or ")
                        + (own.capped() ? "when the cap is raised" : "when that user is given more"),
                "an owner, with hpcbudget cap " + Text.shellWord(name().toString()) + " " + Text.shellWord(user));
    }

    private Explanation ofFunds(AccountFunds funds) {
        String under = fundAccount()
                .map(account -> " for account " + account)
                .orElse(hasFundAccounts() ? " for account " + group.group().account() : "");
        if (funds.open().isEmpty()) {
            return new Explanation(name() + " has no fund" + under + " that is open today", moreMoney(funds), BY_SHEET);
        }
        if (limit.target().field() == SlurmField.ACCOUNT_MAX_WALL) {
            return new Explanation(
                    name() + "'s funds" + under + " can pay for a job of at most " + limit.value() + " minutes",
                    "with a shorter time limit, or when a fund is extended or added",
                    BY_SHEET);
        }
        String whose = funds.open().size() == 1
                ? name() + "'s fund " + funds.open().get(0).name() + " has "
                : name() + "'s funds" + under + " have ";
        return new Explanation(
                whose
                        + (limit.source().isReserve()
                                ? Money.sum(funds.open().stream().map(FundBalance::balance)) + " left"
                                : funds.available() + " available")
                        + shortfall(),
                Explanation.sooner(tooLarge) + moreMoney(funds),
                BY_SHEET);
    }

    private String shortfall() {
        if (!Explanation.isAboutFunds(limit)) {
            return ", whose reserve" + Explanation.allows(limit);
        }
        return limit.source().isReserve()
                ? ", which is too little for the worst case of the time asked for"
                : ", which is too little for the time asked for";
    }

    private static String moreMoney(AccountFunds funds) {
        if (funds.open().stream().anyMatch(fund -> fund.balance().exceeds(fund.available()))) {
            return "as each day releases more";
        }
        return funds.next()
                .map(fund -> "when " + fund.name() + " opens on " + fund.days().first())
                .orElse("when a fund is added or raised");
    }

    private Optional<AccountFunds> funds() {
        return group.under(FundsStatus.class)
                .map(funds -> funds.under(fundAccount().orElse(null)));
    }

    private boolean hasFundAccounts() {
        return group.under(FundsStatus.class)
                .filter(funds -> !funds.accounts().isEmpty())
                .isPresent();
    }

    private Optional<AccountName> fundAccount() {
        return limit.target()
                .account()
                .map(AccountName::new)
                .filter(account -> !account.equals(group.group().account()));
    }

    private GroupName name() {
        return group.group().name();
    }
}
