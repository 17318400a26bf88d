package hpcbudget.core.policy.provisioning;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import hpcbudget.core.cluster.Association;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.MadeAssociations;
import hpcbudget.core.cluster.SlurmAccount;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.group.Member;
import hpcbudget.core.group.Membership;
import hpcbudget.core.ledger.fund.FundRow;
import hpcbudget.core.metering.history.Departments;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The accounts and associations that the sheets call for. A parent comes before its accounts, and a group's before its funds'. */
public final class WantedAccounts {
    private record Account(Group group, AccountName name, String parent, List<String> users) {}

    private final Map<String, Account> byName = new LinkedHashMap<>();

    /** A member is under their group's account, and under that of each of its funds that pays for them. */
    public WantedAccounts(
            ProvisioningRules rules,
            GroupDirectory directory,
            Departments departments,
            List<FundRow> funds,
            List<Member> members) {
        String top = rules.parent().map(AccountName::name).orElse("root");
        Map<GroupName, List<String>> users = members.stream()
                .map(Member::membership)
                .collect(groupingBy(Membership::group, mapping(Membership::user, toList())));
        directory.groups().stream()
                .sorted(comparing(group -> departments.parentOf(group).isPresent()))
                .forEach(group -> add(
                        group,
                        group.account(),
                        departments
                                .parentOf(group)
                                .map(department -> department.account().name())
                                .orElse(top),
                        users.getOrDefault(group.name(), List.of())));
        for (FundRow fund : funds) {
            AccountName account = fund.account();
            if (account != null) {
                directory
                        .named(fund.group())
                        .ifPresent(group -> add(
                                group,
                                account,
                                group.account().name(),
                                users.getOrDefault(group.name(), List.of()).stream()
                                        .filter(fund::coversUser)
                                        .toList()));
            }
        }
    }

    /** Funds may share an account, which then has the users of them all. */
    private void add(Group group, AccountName name, String parent, List<String> users) {
        List<String> all = byName.computeIfAbsent(
                        name.name(), unused -> new Account(group, name, parent, new ArrayList<>()))
                .users();
        users.stream()
                .filter(user -> all.stream().noneMatch(user::equalsIgnoreCase))
                .forEach(all::add);
    }

    /** An account that the site made stays where it is. Its associations are proposed all the same, so that those who leave can be told from those who were never listed. */
    public List<Proposal> proposals(ClusterSnapshot cluster) {
        MadeAssociations made = new MadeAssociations(cluster);
        Stream<Proposal> accounts = byName.values().stream()
                .map(account -> Proposal.of(
                        account.group(),
                        SlurmTarget.of(SlurmField.ACCOUNT, account.name()),
                        new SlurmValue(account.parent()),
                        LimitSource.PROVISIONING))
                .filter(proposal -> made.includes(proposal.target()) || !made.exists(proposal.target()));
        Stream<Proposal> associations = byName.values().stream()
                .flatMap(account -> account.users().stream()
                        .map(user -> Proposal.of(
                                account.group(),
                                SlurmTarget.ofAssociation(account.name().name(), user),
                                SlurmValue.PRESENT,
                                LimitSource.PROVISIONING)));
        return Stream.concat(accounts, associations).toList();
    }

    /** The enforced groups that cannot have their account, because Slurm has none to put it under and none will be made. */
    public List<Problem> missingParents(ClusterSnapshot cluster) {
        return byName.values().stream()
                .filter(account -> account.group().enforced()
                        && cluster.account(account.name().name()).isEmpty())
                .map(Account::parent)
                .distinct()
                .filter(parent -> cluster.account(parent).isEmpty()
                        && Optional.ofNullable(byName.get(parent))
                                .filter(above -> above.group().enforced())
                                .isEmpty())
                .map(parent -> Problem.failure(
                        "provisioning/parent/" + parent,
                        "Slurm has no account " + parent,
                        "The accounts that belong under it cannot be made. "
                                + (byName.containsKey(parent)
                                        ? "It is made only once its own group is enforced."
                                        : "Make it, or correct provisioning.parent.")))
                .toList();
    }

    /** The cluster as it would be once they are made, so that a dry run can show the limits that they would get. */
    public ClusterSnapshot imaginedIn(ClusterSnapshot cluster) {
        Map<String, SlurmAccount> accounts = new TreeMap<>(cluster.accounts());
        for (Account wanted : byName.values()) {
            SlurmAccount parent = accounts.get(wanted.parent());
            if (wanted.group().enforced()) {
                if (parent != null) {
                    accounts.putIfAbsent(wanted.name().name(), parent.newChild(wanted.name()));
                }
                accounts.computeIfPresent(wanted.name().name(), (name, account) -> account.withUsers(wanted.users()));
            }
        }
        return cluster.withAccounts(accounts);
    }

    boolean lists(Association association) {
        Account account = byName.get(association.account());
        return account != null && account.users().stream().anyMatch(association.user()::equalsIgnoreCase);
    }

    Optional<Group> holder(String account) {
        return Optional.ofNullable(byName.get(account)).map(Account::group);
    }
}
