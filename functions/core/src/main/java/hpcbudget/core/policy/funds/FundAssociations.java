package hpcbudget.core.policy.funds;

import hpcbudget.core.cluster.Association;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.SlurmAccount;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.Group;
import hpcbudget.core.ledger.fund.Allowance;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Spreads a group's money over its associations in Slurm. An account's limit binds the accounts beneath it too, so it has to hold their money as well
 * as its own. Its users are then each kept to its own.
 *
 * @param members by name
 */
record FundAssociations(
        Group group, FundsStatus funds, Map<String, MembersStatus.Member> members, Optional<ClusterSnapshot> cluster) {
    /** The group's own, then those of its funds' that Slurm has. */
    List<AccountName> accounts() {
        return Stream.concat(
                        Stream.of(group.account()),
                        funds.accounts().stream()
                                .filter(account -> cluster.map(seen ->
                                                seen.account(account.name()).isPresent())
                                        .orElse(true)))
                .toList();
    }

    AccountFunds fundsOf(AccountName account) {
        return funds.under(ofFund(account));
    }

    Money available(AccountName account) {
        return fundsOf(account).available();
    }

    /** An account's own amount, and those of the group's accounts beneath it. */
    Money withThoseBeneath(AccountName account, Function<AccountName, Money> own) {
        return Money.sum(
                accounts().stream().filter(each -> isWithin(each, account)).map(own));
    }

    boolean isWithin(AccountName account, AccountName above) {
        return account.equals(above)
                || cluster.filter(seen -> seen.lineage(account.name()).contains(above.name()))
                        .isPresent();
    }

    /**
     * What each user of an account is to be kept to, for those whom the account's own limit would allow more.
     *
     * @param own what the jobs of each account have to themselves
     * @param part which of an allowance's amounts is meant
     */
    Map<Association, Money> users(
            AccountName account, Function<AccountName, Money> own, Function<Allowance, Money> part) {
        SlurmAccount inSlurm =
                cluster.flatMap(seen -> seen.account(account.name())).orElse(null);
        if (inSlurm == null) {
            return Map.of();
        }
        Optional<Money> shared = Optional.of(own.apply(account)).filter(withThoseBeneath(account, own)::exceeds);
        Map<Association, Money> limits = new LinkedHashMap<>();
        for (SlurmAccount.Member member : inSlurm.members()) {
            Optional.ofNullable(members.get(member.user()))
                    .flatMap(known -> known.under(ofFund(account)))
                    .map(part)
                    .map(left -> left.atMost(shared.orElse(left)))
                    .or(() -> shared)
                    .filter(unused -> inSlurm.member(member.user()).isPresent())
                    .ifPresent(left -> limits.put(new Association(account.name(), member.user()), left));
        }
        return limits;
    }

    private @Nullable AccountName ofFund(AccountName account) {
        return account.equals(group.account()) ? null : account;
    }
}
