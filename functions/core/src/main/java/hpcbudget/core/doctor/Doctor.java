package hpcbudget.core.doctor;

import hpcbudget.core.allocation.AllocationPolicy;
import hpcbudget.core.charging.RateCard;
import hpcbudget.core.cluster.Cluster;
import hpcbudget.core.cluster.CpusPerCore;
import hpcbudget.core.cluster.Field;
import hpcbudget.core.cluster.LimitsIgnored;
import hpcbudget.core.cluster.Loopholes;
import hpcbudget.core.cluster.MissingAccounts;
import hpcbudget.core.cluster.OpenQueues;
import hpcbudget.core.cluster.Qos;
import hpcbudget.core.cluster.Snapshot;
import hpcbudget.core.cluster.Target;
import hpcbudget.core.cycle.Ports;
import hpcbudget.core.entry.Entries;
import hpcbudget.core.group.Keeping;
import hpcbudget.core.group.Roster;
import hpcbudget.core.minutes.MinuteLimits;
import hpcbudget.core.order.Orders;
import hpcbudget.core.paced.PacedPolicy;
import hpcbudget.core.policy.Facts;
import hpcbudget.core.policy.Verdict;
import hpcbudget.core.price.PriceBook;
import hpcbudget.core.reconcile.Proposal;
import hpcbudget.core.reconcile.Source;
import hpcbudget.core.resize.Resizing;
import hpcbudget.core.settings.Settings;
import hpcbudget.core.store.Draft;
import hpcbudget.core.store.Records;
import hpcbudget.core.terms.Register;
import hpcbudget.core.terms.Terms;
import hpcbudget.core.usage.Usage;
import hpcbudget.core.value.BadInput;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.Problem;
import hpcbudget.core.value.ServiceUnits;
import hpcbudget.core.value.Unavailable;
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
    private final Roster roster;
    private final PriceBook prices;

    public Doctor(Settings settings, Ports ports, Records store, LocalDate today) {
        this.settings = settings;
        this.ports = ports;
        this.today = today;
        this.roster = settings.roster(today);
        this.prices = new PriceBook(new Draft(store), ports.catalogue(), settings.corePrice(), today);
    }

    public List<Check> examine() {
        roster.groups().stream().filter(group -> group.policy() != Keeping.NONE).forEach(prices::coreWeek);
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
                .orElseThrow(() -> new BadInput(
                        "rates are drafted from a cluster's nodes; set cluster.transport, or add --stack NAME"));
        return new RateDrafter(cluster.observe().nodes(), prices).draft();
    }

    private List<Check> slurm(Snapshot snapshot) {
        Loopholes loopholes = new Loopholes(snapshot);
        List<Target> targets = roster.groups().stream()
                .map(group -> Target.of(Field.ACCOUNT_CPUS, group.account()))
                .toList();
        List<Check> checks = new ArrayList<>(List.of(
                new Check("Slurm enforces limits", serious(LimitsIgnored.in(snapshot).stream())),
                new Check(
                        "No QOS overrides an account's limit",
                        serious(targets.stream().flatMap(target -> loopholes.throughQos(target).stream()))),
                new Check("Each group has an account", serious(MissingAccounts.in(snapshot, roster).stream())),
                new Check("The CPUs in a core are known", cpusPerCore(snapshot)),
                new Check("Slurm accounts for GPUs and memory", Unaccounted.in(snapshot)),
                new Check("Changes are not paused", serious(snapshot.headNode().pause().stream()))));
        if (!settings.allocations().rows().isEmpty()
                || !roster.keptBy(Keeping.PACED).isEmpty()) {
            checks.add(new Check("Balances can be enforced", balances(snapshot, loopholes)));
        }
        settings.resize()
                .ifPresent(rules -> checks.add(new Check(
                        "The ceiling holds",
                        Stream.concat(
                                        serious(loopholes.throughQos(new Target(Field.QOS_NODES, Qos.CEILING)).stream())
                                                .stream(),
                                        Stream.of(Resizing.lastingBinding(rules)))
                                .toList())));
        ports.queueTags()
                .ifPresent(source -> checks.add(Check.of(
                        "A group's queue is closed to others",
                        () -> OpenQueues.in(snapshot, roster, source.byQueue()))));
        return checks;
    }

    /** Asks the policies' own code what stands in its way, for groups that have used nothing. */
    private List<Problem> balances(Snapshot snapshot, Loopholes loopholes) {
        DateRange days = new DateRange(today, today);
        Facts facts = new Facts(
                DateRange.startOf(today),
                roster,
                Optional.empty(),
                today,
                Optional.of(new Usage(days)),
                Map.of(),
                Map.of(),
                OptionalInt.of(settings.cpusPerCore().orElse(1)),
                Optional.of(snapshot),
                new RateCard(Terms.fixed(settings.rates())),
                Entries.NONE,
                Orders.NONE);
        Verdict verdict =
                new AllocationPolicy(Register.fixed(settings.allocations().rows())).decide(facts);
        MinuteLimits minutes = MinuteLimits.of(facts).orElseThrow();
        roster.keptBy(Keeping.PACED)
                .forEach(group -> minutes.propose(group, ServiceUnits.ZERO, Source.BUDGET, verdict));
        PacedPolicy.unprotected(roster.keptBy(Keeping.PACED), minutes).ifPresent(verdict.problems()::add);
        List<Problem> overrides = serious(verdict.proposals().stream()
                .map(Proposal::target)
                .filter(target -> target.field().isMinutes())
                .flatMap(target -> loopholes.throughQos(target).stream()));
        return Stream.concat(overrides.stream(), verdict.problems().stream())
                .distinct()
                .toList();
    }

    private List<Problem> cpusPerCore(Snapshot snapshot) {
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
        } catch (Unavailable failure) {
            return settings.cpusPerCore().isPresent() ? List.of() : List.of(CpusPerCore.question(failure));
        }
    }

    /** The doctor is asked before enforcing begins, so what would defeat it counts even in observe mode. */
    private static List<Problem> serious(Stream<Problem> problems) {
        return problems.map(problem -> problem.failing(true)).distinct().toList();
    }
}
