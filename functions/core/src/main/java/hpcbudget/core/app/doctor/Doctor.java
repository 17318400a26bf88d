package hpcbudget.core.app.doctor;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.app.Gaps;
import hpcbudget.core.app.Policies;
import hpcbudget.core.app.Ports;
import hpcbudget.core.app.ReserveObserver;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.ClusterRegister;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.CpusPerCore;
import hpcbudget.core.cluster.QueueTags;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.check.EnforcementCheck;
import hpcbudget.core.cluster.check.Gap;
import hpcbudget.core.cluster.check.LimitBypassCheck;
import hpcbudget.core.cluster.check.MissingAccountCheck;
import hpcbudget.core.cluster.check.QueueAccessCheck;
import hpcbudget.core.cluster.check.TresAccountingCheck;
import hpcbudget.core.cluster.check.UnbudgetedAccountCheck;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.RowVersions;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.group.ActiveOrders;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.ledger.Entries;
import hpcbudget.core.metering.history.Departments;
import hpcbudget.core.metering.job.DailyUsage;
import hpcbudget.core.metering.rate.PriceCache;
import hpcbudget.core.metering.rate.RateCard;
import hpcbudget.core.metering.reserve.ReserveInputs;
import hpcbudget.core.policy.ChargingRuleCheck;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.policy.PolicyResult;
import hpcbudget.core.report.status.CycleStatus;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** The checks that need no more than the cycle's own ports. It changes nothing. */
public final class Doctor {
    private static final Problem UNKNOWN_PAYERS = Problem.warning(
            "queue/category",
            "Queues were not checked",
            "The bill is grouped by a cost category, whose rules do not say which queue is whose. See that each queue that it gives to a group names only that group in AllowAccounts.");

    private final Settings settings;
    private final Ports ports;
    private final LocalDate today;
    private final GroupDirectory directory;
    private final PriceCache prices;
    private final Policies policies;
    private final Repositories store;

    public Doctor(Settings settings, Ports ports, Repositories store, LocalDate today) {
        this.settings = settings;
        this.ports = ports;
        this.today = today;
        this.store = store;
        this.policies = new Policies(settings, store.dryRun());
        this.directory = settings.directory(today);
        this.prices = new PriceCache(store.dryRun().prices(), ports.catalogue(), settings.corePrice(), today);
    }

    public List<Check> examine() {
        if (settings.clusters().size() == 1) {
            return examineOne();
        }
        ClusterRegister register = store.clusters().read();
        Map<String, List<Check>> byCluster = new LinkedHashMap<>();
        settings.clusterNames().stream()
                .filter(name -> !register.isRetired(name))
                .forEach(name -> byCluster.put(
                        name, new Doctor(settings.on(name), ports.on(name), store.on(name), today).examineOne()));
        return ClusterChecks.together(byCluster);
    }

    private List<Check> examineOne() {
        directory.groups().stream()
                .filter(group -> group.policy() != PolicyType.NONE)
                .forEach(prices::coreWeek);
        List<Check> checks = new ArrayList<>(List.of(new Check("Each group's core has a price", prices.problems())));
        checks.add(Check.of("Slurm can be read", () -> {
            if (ports.cluster().isEmpty()) {
                checks.addAll(reserves(Optional.empty(), Map.of()));
                return List.of(Problem.warning(
                        "cluster/none",
                        "No cluster is configured",
                        "Slurm was not checked, because cluster.transport is none."));
            }
            ClusterSnapshot snapshot = ports.cluster().get().observe();
            policies.provisioningProblems(today, snapshot)
                    .ifPresent(problems -> checks.add(new Check("The sheets' accounts can be made", problems)));
            checks.addAll(slurm(policies.onceProvisioned(today, snapshot)));
            new Preconditions(settings, ports, store)
                    .broken(Optional.of(snapshot), store.cycles().marker())
                    .ifPresent(problem -> checks.add(new Check("A cycle can run", List.of(problem))));
            return List.of();
        }));
        return checks;
    }

    private List<Check> slurm(ClusterSnapshot snapshot) {
        LimitBypassCheck bypasses = new LimitBypassCheck(snapshot);
        Departments departments = settings.departments(today);
        PolicyInputs inputs = withNothingUsed(snapshot);
        List<Policy> inForce = policies.on(today);
        List<PolicyResult> results =
                inForce.stream().map(policy -> policy.rehearse(inputs)).toList();
        List<Proposal> proposals =
                results.stream().flatMap(result -> result.proposals().stream()).toList();
        Map<String, Set<String>> tags = new HashMap<>();
        Optional<Check> queues = ports.queueTags()
                .map(source -> Check.of("A group's queue is closed to others", () -> {
                    tags.putAll(source.byQueue());
                    return source.equals(QueueTags.UNKNOWN)
                            ? List.of(UNKNOWN_PAYERS)
                            : new QueueAccessCheck(snapshot, directory, tags, departments::parentOf)
                                    .open().stream().map(Gap::cause).distinct().toList();
                }));
        Gaps gaps = Gaps.find(settings, inForce, inputs, proposals, tags);
        List<Check> checks = new ArrayList<>(atEverySite(snapshot, bypasses, departments));
        if (settings.allocations().any()
                || !directory.withPolicy(PolicyType.PACED).isEmpty()
                || settings.hasFunds()) {
            checks.add(new Check("Balances can be enforced", balances(results, bypasses, gaps)));
            margins(inputs, snapshot, proposals).ifPresent(checks::add);
        }
        policies.ceilingProblems(snapshot).ifPresent(problems -> checks.add(ceiling(snapshot, bypasses, problems)));
        new Ec2Check(settings, ports, store).on(snapshot, today).ifPresent(checks::add);
        queues.ifPresent(checks::add);
        checks.addAll(reserves(Optional.of(snapshot), tags));
        checks.add(new Check("No group can pass its limit or outspend it", protection(gaps, checks)));
        return checks;
    }

    private List<Check> atEverySite(ClusterSnapshot snapshot, LimitBypassCheck bypasses, Departments departments) {
        List<SlurmTarget> targets = directory.groups().stream()
                .map(group -> SlurmTarget.of(SlurmField.ACCOUNT_CPUS, group.account()))
                .toList();
        return List.of(
                new Check("Slurm enforces limits", serious(EnforcementCheck.in(snapshot).stream())),
                new Check(
                        "No QOS overrides an account's limit",
                        serious(targets.stream().flatMap(target -> bypasses.throughQos(target).stream()))),
                new Check(
                        "Each group has an account",
                        serious(Stream.concat(
                                MissingAccountCheck.in(snapshot, directory, departments::parentOf).stream(),
                                departments.misplaced(snapshot).stream().map(Gap::cause)))),
                new Check(
                        "Each account has a budget",
                        UnbudgetedAccountCheck.in(snapshot, directory).stream().toList()),
                new Check("The CPUs in a core are known", cpusPerCore(snapshot)),
                new Check("Slurm accounts for GPUs and memory", TresAccountingCheck.in(snapshot)),
                new Check("Changes are not paused", serious(snapshot.headNode().pause().stream())));
    }

    private static Check ceiling(ClusterSnapshot snapshot, LimitBypassCheck bypasses, List<Problem> ofResizing) {
        SlurmTarget ceiling =
                new SlurmTarget(SlurmField.QOS_NODES, snapshot.headNode().ceiling());
        List<Problem> overrides = serious(bypasses.throughQos(ceiling).stream());
        return new Check(
                "The ceiling holds",
                Stream.concat(overrides.stream(), ofResizing.stream()).toList());
    }

    /** The policies' own code is asked what stands in its way, for groups that have used nothing. */
    private PolicyInputs withNothingUsed(ClusterSnapshot snapshot) {
        return new PolicyInputs(
                DateRange.startOf(today),
                directory,
                ActiveOrders.NONE,
                Entries.NONE,
                new PolicyInputs.Spending(
                        Optional.empty(), today, Optional.of(new DailyUsage(new DateRange(today, today)))),
                PolicyInputs.Prices.ofRates(settings.rates()),
                new PolicyInputs.Slurm(
                        Optional.of(snapshot),
                        OptionalInt.of(settings.cpusPerCore().orElse(1))),
                settings.reserves() ? Optional.of(reserveInputs(Optional.of(snapshot))) : Optional.empty());
    }

    /** A group whose period has yet to start is checked too. */
    private List<Check> reserves(Optional<ClusterSnapshot> snapshot, Map<String, Set<String>> tags) {
        List<Group> paced = GroupDirectory.on(today, settings.budgets()).groups().stream()
                .filter(group -> group.policy() == PolicyType.PACED || settings.hasFunds(group.name()))
                .toList();
        return paced.isEmpty()
                ? List.of()
                : new ReserveCheck(
                                settings,
                                paced,
                                reserveInputs(snapshot),
                                snapshot,
                                store.cycles().status().map(CycleStatus::groups).orElse(List.of()))
                        .checks(tags);
    }

    private ReserveInputs reserveInputs(Optional<ClusterSnapshot> snapshot) {
        return new ReserveObserver(settings, directory, snapshot, DateRange.startOf(today))
                .observe(
                        List.of(),
                        store.machines().running(),
                        Map::of,
                        new RateCard(RowVersions.fixed(settings.rates())),
                        prices);
    }

    private static List<Problem> balances(List<PolicyResult> results, LimitBypassCheck bypasses, Gaps gaps) {
        List<Problem> overrides = serious(results.stream()
                .flatMap(result -> result.proposals().stream())
                .map(Proposal::target)
                .filter(target -> target.field().isMinutes())
                .flatMap(target -> bypasses.throughQos(target).stream()));
        return Stream.of(
                        overrides.stream(),
                        gaps.problems().stream().filter(problem -> problem.key().matches("(minutes|paced)/.*")),
                        results.stream().flatMap(result -> result.problems().stream()))
                .flatMap(problems -> problems)
                .distinct()
                .toList();
    }

    /** Nothing if Slurm counts every rule as it is charged. */
    private Optional<Check> margins(PolicyInputs inputs, ClusterSnapshot snapshot, List<Proposal> proposals) {
        List<Group> limited = proposals.stream()
                .map(Proposal::target)
                .filter(target -> target.field().isMinutes())
                .flatMap(target -> directory.withAccount(target.object()).stream())
                .distinct()
                .toList();
        return Optional.of(new ChargingRuleCheck(inputs, snapshot).margins(limited))
                .filter(problems -> !problems.isEmpty())
                .map(problems -> new Check("Slurm counts jobs as they are charged", problems));
    }

    /** Every gap, in brief if another check has given its cause and fix. */
    private static List<Problem> protection(Gaps gaps, List<Check> others) {
        Set<String> given = others.stream()
                .flatMap(check -> check.problems().stream())
                .map(Problem::key)
                .collect(toSet());
        return Stream.concat(
                        gaps.summaries().stream().filter(summary -> given.contains(summary.key())),
                        gaps.problems().stream().filter(problem -> !given.contains(problem.key())))
                .toList();
    }

    private List<Problem> cpusPerCore(ClusterSnapshot snapshot) {
        try {
            int found = CpusPerCore.of(snapshot.nodes(), prices::cores);
            int stated = settings.cpusPerCore().orElse(found);
            return stated == found
                    ? List.of()
                    : List.of(Problem.warning(
                                    "cluster/cpus-per-core",
                                    "cpusPerCore does not match the nodes",
                                    "The configuration says " + stated + ", and every node has " + found + ".")
                            .withFix("cluster:\n  cpusPerCore: " + found));
        } catch (UnavailableException failure) {
            return settings.cpusPerCore().isPresent() ? List.of() : List.of(CpusPerCore.question(failure));
        }
    }

    /** The doctor is asked before enforcing begins, so what would defeat it counts even in observe mode. */
    private static List<Problem> serious(Stream<Problem> problems) {
        return problems.map(problem -> problem.failing(true)).distinct().toList();
    }
}
