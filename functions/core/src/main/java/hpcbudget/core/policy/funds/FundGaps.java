package hpcbudget.core.policy.funds;

import static java.util.Objects.requireNonNullElse;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Fix;
import hpcbudget.core.cluster.Partition;
import hpcbudget.core.cluster.Remedy;
import hpcbudget.core.cluster.SlurmAccount;
import hpcbudget.core.cluster.check.Gap;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.Group;
import hpcbudget.core.ledger.fund.FundRow;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The terms of one group's funds and caps that Slurm cannot hold jobs to. What is spent past them is unfunded, or past a cap.
 *
 * @param rows its funds that have yet to end
 * @param capped its members who have a cap
 */
record FundGaps(Group group, List<FundRow> rows, Set<String> capped, ClusterSnapshot cluster) {
    List<Gap> all(boolean reserve) {
        return Stream.of(
                        fundAccounts()
                                .filter(account -> !isUnderGroup(account.name()))
                                .map(this::misplaced),
                        sharedAccount().stream(),
                        rows.stream().flatMap(row -> partitions(row).stream()),
                        severalParts().stream(),
                        unlimitedUsers().stream(),
                        capsInSeveralAccounts().stream(),
                        lastDay().filter(unused -> reserve).stream())
                .flatMap(gaps -> gaps)
                .toList();
    }

    /** No job can run under these, so they are no way past a limit. */
    List<Problem> missingAccounts() {
        return fundAccountNames()
                .filter(account -> cluster.account(account.name()).isEmpty())
                .map(account -> problem(
                                "missing/" + account,
                                "Slurm has no account " + account,
                                "A fund of " + group.name()
                                        + " pays only for the jobs under it, so none can use that money.")
                        .withFix(describe(
                                Remedy.ADD_ACCOUNT,
                                "add account " + account + cluster.config().onCluster() + " parent="
                                        + group.account())))
                .toList();
    }

    private Gap misplaced(SlurmAccount account) {
        return Gap.bypass(
                group,
                problem(
                                "misplaced/" + account.name(),
                                "Account " + account.name() + " is not under " + group.account(),
                                "A freeze of " + group.name()
                                        + ", its maxCores and maxGpus, and its department's limit do not hold the jobs of that fund.")
                        .withFix(describe(
                                Remedy.MOVE_ACCOUNT,
                                "modify account where name=" + account.name()
                                        + cluster.config().onCluster() + " set parent=" + group.account())),
                "Only the fund's own limit holds them.");
    }

    private Optional<Gap> sharedAccount() {
        List<FundRow> beneath = rows.stream()
                .filter(row ->
                        row.account() != null && isUnderGroup(row.account().name()))
                .toList();
        boolean ownMoney = !group.budget().amount().isZero() || rows.stream().anyMatch(row -> row.account() == null);
        int users = cluster.account(group.account().name())
                .map(account -> account.members().size())
                .orElse(0);
        return beneath.isEmpty() || !ownMoney || users < 2
                ? Optional.empty()
                : Optional.of(Gap.overspend(
                        group,
                        problem(
                                "shared",
                                "Slurm cannot keep " + group.account() + "'s own jobs off its funds' accounts",
                                "The limit on " + group.account()
                                        + " has to hold the money of the accounts beneath it too. Each of its users is kept to the rest, but not all of them together. To close this, give every fund an account."),
                        "At worst they start work for " + amount(beneath) + " that no fund pays."));
    }

    private Optional<Gap> partitions(FundRow row) {
        String account = requireNonNullElse(row.account(), group.account()).name();
        List<String> others = row.account() != null || row.partitions().isEmpty()
                ? List.of()
                : cluster.partitionsFor(account).stream()
                        .map(Partition::name)
                        .filter(name -> !row.partitions().contains(name))
                        .toList();
        return others.isEmpty()
                ? Optional.empty()
                : Optional.of(Gap.overspend(
                        group,
                        problem(
                                "partitions/" + GroupName.fold(row.name()),
                                "Slurm cannot keep fund " + row.name() + " to its partitions",
                                "Its money counts toward the limit on " + account + ", whose jobs can also run in "
                                        + Text.list(others)
                                        + ". To close this, give the fund an account that only its partitions allow."),
                        "At worst they start work there for " + row.amount() + " that no fund pays."));
    }

    /** Those whom a fund is for can together start more than it has, if the account's limit has other money in it. */
    private Optional<Gap> severalParts() {
        List<FundRow> shared =
                rows.stream().filter(row -> row.account() == null).toList();
        List<FundRow> narrow =
                shared.stream().filter(row -> !row.users().isEmpty()).toList();
        boolean alike = group.budget().amount().isZero()
                && shared.stream()
                                .map(row -> Set.copyOf(row.users()))
                                .distinct()
                                .count()
                        == 1;
        return narrow.isEmpty() || alike
                ? Optional.empty()
                : Optional.of(Gap.overspend(
                        group,
                        problem(
                                "users",
                                "Slurm cannot keep " + group.name() + "'s funds to their users",
                                "Each user is kept to what the funds that cover them have, but several together can start work against a fund that is for others. To close this, give "
                                        + Text.list(narrow.stream()
                                                .map(FundRow::name)
                                                .toList()) + " an account."),
                        "At worst they start work for " + amount(shared) + " that no fund pays."));
    }

    private Optional<Gap> unlimitedUsers() {
        List<String> users = accounts()
                .flatMap(account -> account.members().stream()
                        .map(SlurmAccount.Member::user)
                        .filter(user -> hasOwnLimit(user, account)
                                && account.member(user).isEmpty()))
                .distinct()
                .sorted()
                .toList();
        return users.isEmpty()
                ? Optional.empty()
                : Optional.of(Gap.overspend(
                        group,
                        problem(
                                "associations",
                                "Some members of " + group.name() + " cannot be limited",
                                "A member's limit needs exactly one association with the account, for all partitions, and a name of letters, digits and . _ @ -. That is not so for "
                                        + Text.list(users) + "."),
                        "Only the account's limit holds their jobs."));
    }

    private Optional<Gap> capsInSeveralAccounts() {
        List<String> users = capped.stream()
                .filter(user -> accounts()
                                .filter(account -> account.member(user).isPresent())
                                .count()
                        > 1)
                .sorted()
                .toList();
        return users.isEmpty()
                ? Optional.empty()
                : Optional.of(Gap.overspend(
                        group,
                        problem(
                                "caps",
                                "Slurm counts a cap in each of " + group.name() + "'s accounts apart",
                                "These capped members can submit under more than one: " + Text.list(users) + "."),
                        "At worst each starts work for what their cap leaves once in every account."));
    }

    private Optional<Gap> lastDay() {
        return rows.isEmpty() || accounts().allMatch(this::heldByMaxWall)
                ? Optional.empty()
                : Optional.of(Gap.overspend(
                        group,
                        problem(
                                "last-day",
                                "Jobs of " + group.name() + " can run past a fund's last day",
                                "The account's MaxWall is what holds such a job. It is set only where every partition has a DefaultTime, and the MaxWall of a user or a QOS takes its place."),
                        "At worst they run on for " + amount(rows) + " that no fund pays."));
    }

    private boolean heldByMaxWall(SlurmAccount account) {
        return cluster.canTakeMaxWall(account.name())
                && !cluster.times().withMemberWalls().contains(account.name())
                && account.members().stream()
                        .flatMap(member -> member.qos().stream())
                        .noneMatch(qos -> cluster.qos().containsKey(qos)
                                && cluster.times().qosWithWalls().contains(qos));
    }

    private boolean hasOwnLimit(String user, SlurmAccount account) {
        return capped.contains(user)
                || rows.stream()
                        .anyMatch(row -> requireNonNullElse(row.account(), group.account())
                                        .name()
                                        .equals(account.name())
                                && (row.perUser() != null || !row.coversUser(user)));
    }

    private Stream<SlurmAccount> accounts() {
        return Stream.concat(cluster.account(group.account().name()).stream(), fundAccounts());
    }

    private Stream<SlurmAccount> fundAccounts() {
        return fundAccountNames().flatMap(account -> cluster.account(account.name()).stream());
    }

    private Stream<AccountName> fundAccountNames() {
        return rows.stream().flatMap(row -> Stream.ofNullable(row.account())).distinct();
    }

    private static Money amount(List<FundRow> funds) {
        return Money.sum(funds.stream().map(FundRow::amount));
    }

    private boolean isUnderGroup(String account) {
        return cluster.lineage(account).contains(group.account().name());
    }

    private Problem problem(String what, String title, String message) {
        return Problem.warning("fund/" + group.account() + "/" + what, title, message);
    }

    private String describe(Remedy remedy, String command) {
        return cluster.config().describe(Fix.of(remedy).command("sacctmgr -i " + command));
    }
}
