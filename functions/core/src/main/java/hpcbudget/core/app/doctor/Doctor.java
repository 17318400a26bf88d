package hpcbudget.core.app.doctor;

import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.cluster.Cluster;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.CpusPerCore;
import hpcbudget.core.cluster.Qos;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.check.EnforcementCheck;
import hpcbudget.core.cluster.check.LimitBypassCheck;
import hpcbudget.core.cluster.check.MissingAccountCheck;
import hpcbudget.core.cluster.check.QueueAccessCheck;
import hpcbudget.core.cluster.check.TresAccountingCheck;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.RowHistory;
import hpcbudget.core.common.RowVersions;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.group.ActiveOrders;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.ledger.Entries;
import hpcbudget.core.metering.job.DailyUsage;
import hpcbudget.core.metering.rate.PriceCache;
import hpcbudget.core.metering.rate.RateCard;
import hpcbudget.core.policy.MinuteLimits;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.policy.PolicyResult;
import hpcbudget.core.policy.allocation.AllocationPolicy;
import hpcbudget.core.policy.paced.PacedPolicy;
import hpcbudget.core.policy.resize.ResizeDecision;
import hpcbudget.core.store.DryRunSession;
import hpcbudget.core.store.StoreReader;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** The checks that need no more than the cycle's own ports. It changes nothing. */
public final class Doctor {
    private final Settings settings;
    private final Ports ports;
    private final LocalDate today;
    private final GroupDirectory roster;
    private final PriceCache prices;

    public Doctor(Settings settings, Ports ports, StoreReader store, LocalDate today) {
        this.settings = settings;
        this.ports = ports;
        this.today = today;
        this.roster = settings.roster(today);
        this.prices = new PriceCache(new DryRunSession(store), ports.catalogue(), settings.corePrice(), today);
    }

    public List<Check> examine() {
        roster.groups().stream()
                .filter(group -> group.policy() != PolicyType.NONE)
                .forEach(prices::coreWeek);
        List<Check> checks = new ArrayList<>(List.of(new Check("Each group's core has a price", prices.problems())));
        checks.add(Check.of("Slurm can be read", () -> {
            if (ports.cluster().isEmpty()) {
                return List.of(Problem.warning(
                        "cluster/none",
                        "No cluster is configured",
                        "Slurm was not checked, because cluster.transport is none."));
            }
            checks.addAll(slurm(ports.cluster().get().observe()));
            return List.of();
        }));
        return checks;
    }

    /** Drafts rates from the cluster's nodes and their prices. */
    public RateDraft draftRates() {
        Cluster cluster = ports.cluster()
                .orElseThrow(() -> new BadInputException(
                        "rates are drafted from a cluster's nodes; set cluster.transport, or add --stack NAME"));
        return new RateDrafter(cluster.observe().nodes(), prices).draft();
    }

    private List<Check> slurm(ClusterSnapshot snapshot) {
        LimitBypassCheck loopholes = new LimitBypassCheck(snapshot);
        List<SlurmTarget> targets = roster.groups().stream()
                .map(group -> SlurmTarget.of(SlurmField.ACCOUNT_CPUS, group.account()))
                .toList();
        List<Check> checks = new ArrayList<>(List.of(
                new Check("Slurm enforces limits", serious(EnforcementCheck.in(snapshot).stream())),
                new Check(
                        "No QOS overrides an account's limit",
                        serious(targets.stream().flatMap(target -> loopholes.throughQos(target).stream()))),
                new Check("Each group has an account", serious(MissingAccountCheck.in(snapshot, roster).stream())),
                new Check("The CPUs in a core are known", cpusPerCore(snapshot)),
                new Check("Slurm accounts for GPUs and memory", TresAccountingCheck.in(snapshot)),
                new Check("Changes are not paused", serious(snapshot.headNode().pause().stream()))));
        if (!settings.allocations().rows().isEmpty()
                || !roster.withPolicy(PolicyType.PACED).isEmpty()) {
            checks.add(new Check("Balances can be enforced", balances(snapshot, loopholes)));
        }
        settings.resize()
                .ifPresent(rules -> checks.add(new Check(
                        "The ceiling holds",
                        Stream.concat(
                                        serious(loopholes
                                                        .throughQos(new SlurmTarget(SlurmField.QOS_NODES, Qos.CEILING))
                                                        .stream())
                                                .stream(),
                                        Stream.of(ResizeDecision.lastingBinding(rules)))
                                .toList())));
        ports.queueTags()
                .ifPresent(source -> checks.add(Check.of(
                        "A group's queue is closed to others",
                        () -> QueueAccessCheck.in(snapshot, roster, source.byQueue()))));
        return checks;
    }

    /** Asks the policies' own code what stands in its way, for groups that have used nothing. */
    private List<Problem> balances(ClusterSnapshot snapshot, LimitBypassCheck loopholes) {
        DateRange days = new DateRange(today, today);
        PolicyInputs facts = new PolicyInputs(
                DateRange.startOf(today),
                roster,
                Optional.empty(),
                today,
                Optional.of(new DailyUsage(days)),
                Map.of(),
                Map.of(),
                OptionalInt.of(settings.cpusPerCore().orElse(1)),
                Optional.of(snapshot),
                new RateCard(RowVersions.fixed(settings.rates())),
                Entries.NONE,
                ActiveOrders.NONE);
        PolicyResult verdict =
                new AllocationPolicy(RowHistory.fixed(settings.allocations().rows())).decide(facts);
        MinuteLimits minutes = MinuteLimits.of(facts).orElseThrow();
        roster.withPolicy(PolicyType.PACED)
                .forEach(group -> minutes.propose(group, ServiceUnits.ZERO, LimitSource.BUDGET, verdict));
        PacedPolicy.unprotected(roster.withPolicy(PolicyType.PACED), minutes).ifPresent(verdict.problems()::add);
        List<Problem> overrides = serious(verdict.proposals().stream()
                .map(Proposal::target)
                .filter(target -> target.field().isMinutes())
                .flatMap(target -> loopholes.throughQos(target).stream()));
        return Stream.concat(overrides.stream(), verdict.problems().stream())
                .distinct()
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
