package hpcbudget.core.app.cycle;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.check.Protection;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.cluster.share.Division;
import hpcbudget.core.cluster.share.LimitId;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.group.Mode;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.ledger.AvailableBalance;
import hpcbudget.core.ledger.BalanceUnit;
import hpcbudget.core.report.status.ClusterParts;
import hpcbudget.core.report.status.GroupStatus;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts together what several clusters say of the groups, each of which has one balance and one status. */
final class SiteGroups {
    /** An amount that stands for the whole of a limit. */
    private record Whole(LimitId id, ClusterParts.Unit unit, long micros) {}

    private final List<ClusterSteps> clusters;
    private final ClusterSteps lead;
    private final Division division;
    private final Map<ClusterSteps, List<LimitStatus>> limits = new LinkedHashMap<>();
    private final Map<GroupName, ClusterParts> parts = new HashMap<>();
    private final List<GroupStatus> before;

    SiteGroups(List<ClusterSteps> clusters, ShareStep shares, List<GroupStatus> before) {
        this.clusters = clusters;
        this.lead = lead(clusters);
        this.division = shares.division();
        this.before = before;
        clusters.forEach(cluster -> limits.put(cluster, shares.limits(cluster)));
        lead.decisions().groups(List.of(), before).stream()
                .filter(group -> group.current() && !group.statuses().isEmpty())
                .forEach(group -> parts.put(group.group().name(), parts(group)));
    }

    /** The cluster by which the site's figures are worked out: the first of those about which most is known. */
    static ClusterSteps lead(List<ClusterSteps> clusters) {
        return Collections.min(
                clusters,
                Comparator.<ClusterSteps, Boolean>comparing(
                                each -> each.inputs().usage().isEmpty())
                        .thenComparing(each ->
                                each.cluster().settings().cluster().usdPerUnit().isPresent())
                        .thenComparing(each -> each.cluster().state()));
    }

    /** As one cluster's users are told of them. */
    List<GroupStatus> on(ClusterSteps cluster) {
        return withParts(cluster.decisions().groups(requireNonNull(limits.get(cluster)), before));
    }

    List<GroupStatus> ofSite(GroupDirectory directory) {
        return withParts(lead.decisions().groups(siteLimits(), before)).stream()
                .map(status -> new GroupStatus(
                        directory.named(status.group().name()).orElse(status.group()),
                        status.current(),
                        status.statuses(),
                        status.limits(),
                        protection(status.group())))
                .toList();
    }

    /** Each once. One that only some of the clusters in view have says which. */
    List<Problem> policyProblems() {
        List<ClusterSteps> inView =
                clusters.stream().filter(ClusterSteps::inView).toList();
        Map<String, Problem> problems = new LinkedHashMap<>();
        Map<String, Set<String>> where = new HashMap<>();
        for (ClusterSteps cluster :
                Stream.concat(inView.stream(), Stream.of(lead)).toList()) {
            for (Problem problem : cluster.decisions().problems()) {
                problems.merge(problem.key(), problem, (one, other) -> one.failure() || !other.failure() ? one : other);
                where.computeIfAbsent(problem.key(), unused -> new LinkedHashSet<>())
                        .add(cluster.name());
            }
        }
        return problems.values().stream()
                .flatMap(problem -> {
                    Set<String> names = requireNonNull(where.get(problem.key()));
                    if (names.size() >= inView.size()) {
                        return Stream.of(problem);
                    }
                    // A user need not be on every cluster.
                    return problem.key().startsWith("user/")
                            ? Stream.empty()
                            : Stream.of(new Problem(
                                    problem.key(),
                                    problem.failure(),
                                    problem.title(),
                                    "On " + Text.list(names) + ": " + problem.message(),
                                    problem.fix()));
                })
                .toList();
    }

    /** For each target, the worst that became of it on the clusters that enforce it. A stop must also reach those that could not be read. */
    private List<LimitStatus> siteLimits() {
        Map<SlurmTarget, LimitStatus> worst = new LinkedHashMap<>();
        limits.forEach((cluster, own) -> own.stream()
                .filter(limit -> counts(cluster.cluster(), limit.proposal()))
                .forEach(limit -> worst.merge(
                        limit.proposal().target(),
                        limit,
                        (one, other) -> other.state().compareTo(one.state()) < 0
                                ? new LimitStatus(one.proposal(), other.state(), other.caveat())
                                : one)));
        Set<@Nullable GroupName> enforced =
                worst.values().stream().map(limit -> limit.proposal().group()).collect(toCollection(HashSet::new));
        return Stream.concat(
                        worst.values().stream(),
                        requireNonNull(limits.get(lead)).stream()
                                .filter(limit ->
                                        !enforced.contains(limit.proposal().group())))
                .toList();
    }

    private Protection protection(Group group) {
        return clusters.stream()
                .filter(each -> !each.cluster().retired())
                .map(each -> each.decisions().protection(group))
                .reduce(Protection::and)
                .orElse(Protection.UNKNOWN);
    }

    private static boolean counts(CycleCluster cluster, Proposal proposal) {
        return proposal.mode() == Mode.ENFORCE
                && !cluster.retired()
                && cluster.snapshot()
                        .map(seen -> seen.valueOf(proposal.target()).isPresent())
                        .orElse(cluster.isConnected() && proposal.source().equals(LimitSource.FREEZE));
    }

    private List<GroupStatus> withParts(List<GroupStatus> groups) {
        return groups.stream()
                .map(group -> Optional.ofNullable(parts.get(group.group().name()))
                        .map(group::with)
                        .orElse(group))
                .toList();
    }

    private ClusterParts parts(GroupStatus group) {
        Optional<Whole> whole = whole(group);
        DateRange month = new DateRange(
                lead.inputs().today().withDayOfMonth(1), lead.inputs().today());
        return new ClusterParts(
                group.group().name(),
                whole.map(Whole::unit).orElse(ClusterParts.Unit.CORES),
                clusters.stream()
                        .map(cluster -> new ClusterParts.Part(
                                cluster.name(),
                                whole.flatMap(limit -> share(limit, cluster.cluster()))
                                        .orElse(null),
                                cluster.inputs()
                                        .slurm()
                                        .ownUsage()
                                        .map(own -> own.units(group.group().account(), month))
                                        .orElse(ServiceUnits.ZERO)))
                        .toList());
    }

    /** With no head node to ask for the work that waits, the shares that would be given are equal. */
    private Optional<Long> share(Whole whole, CycleCluster cluster) {
        if (clusters.stream().noneMatch(each -> each.cluster().isConnected())) {
            return cluster.retired()
                    ? Optional.empty()
                    : Optional.of(whole.micros()
                            / clusters.stream()
                                    .filter(each -> !each.cluster().retired())
                                    .count());
        }
        return division.portion(whole.id(), cluster.name(), whole.micros()).stream()
                .boxed()
                .findFirst();
    }

    private static Optional<Whole> whole(GroupStatus group) {
        String account = group.group().account().name();
        return group.balances().stream()
                .min(comparing(AvailableBalance::unit))
                .map(balance -> whole(group.group(), balance))
                .or(() -> group.statuses().stream()
                        .flatMap(status -> status.coresAtOnce().stream())
                        .findFirst()
                        .map(cores -> new Whole(
                                new LimitId(account, LimitSource.BUDGET, SlurmField.ACCOUNT_CPUS.resource()),
                                ClusterParts.Unit.CORES,
                                cores.count() * ClusterParts.MICROS)));
    }

    private static Whole whole(Group group, AvailableBalance balance) {
        String account = group.account().name();
        long left = Math.max(0, balance.available());
        if (balance.unit() != BalanceUnit.USD) {
            return new Whole(
                    new LimitId(account, LimitSource.ALLOCATION, LimitId.MINUTES), ClusterParts.Unit.UNITS, left);
        }
        LimitSource source = group.policy() == PolicyType.PACED ? LimitSource.BUDGET : LimitSource.FUND;
        return new Whole(new LimitId(account, source, LimitId.MINUTES), ClusterParts.Unit.USD, left);
    }
}
