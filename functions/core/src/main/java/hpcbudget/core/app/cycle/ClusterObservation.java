package hpcbudget.core.app.cycle;

import hpcbudget.core.app.Gaps;
import hpcbudget.core.app.Ports;
import hpcbudget.core.app.ReserveObserver;
import hpcbudget.core.app.Settings;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.CpusPerCore;
import hpcbudget.core.cluster.check.MissingAccountCheck;
import hpcbudget.core.cluster.check.UnbudgetedAccountCheck;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.RowVersions;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.group.ActiveOrders;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.metering.history.Departments;
import hpcbudget.core.metering.job.DailyUsage;
import hpcbudget.core.metering.machine.Machine;
import hpcbudget.core.metering.machine.MachineClusters;
import hpcbudget.core.metering.rate.JobPricer;
import hpcbudget.core.metering.rate.ListPrices;
import hpcbudget.core.metering.rate.PriceCache;
import hpcbudget.core.metering.rate.RateCard;
import hpcbudget.core.metering.reserve.ReserveInputs;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.PolicyInputs;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** What a cycle finds out about one cluster: its accounts, its rates and its jobs. */
final class ClusterObservation {
    private final CycleCluster own;
    private final Settings settings;
    private final Ports ports;
    private final Optional<ClusterSnapshot> cluster;
    private final GroupDirectory directory;
    private final Instant now;
    private final LocalDate today;
    private final SourceReader sources;
    private final List<Problem> problems = new ArrayList<>();
    private OptionalInt cpusPerCore = OptionalInt.empty();
    private RateCard rates = new RateCard(RowVersions.fixed(List.of()));
    private boolean hasJobs;

    ClusterObservation(CycleCluster own, ActiveOrders orders, Instant now) {
        this.own = own;
        this.settings = own.settings();
        this.ports = own.ports();
        this.cluster = own.snapshot();
        this.now = now;
        this.today = DateRange.dayOf(now);
        this.directory = orders.appliedTo(settings.directory(today));
        this.sources =
                new SourceReader(ports, own.store(), settings.horizon(today).first(), now, problems::add);
    }

    CycleCluster own() {
        return own;
    }

    /** With its groups' modes as they are on this cluster. */
    GroupDirectory directory() {
        return directory;
    }

    /** A group needs an account on only one of the site's clusters, so those that may have one elsewhere are not missed. */
    void examine(Departments departments, Predicate<Group> mayBeElsewhere, PriceCache prices) {
        if (ports.cluster().isEmpty() && directory.groups().stream().anyMatch(Group::enforced)) {
            problems.add(Problem.warning(
                    "cluster/none",
                    "Nothing is enforced",
                    "The mode is enforce, but " + (settings.listsClusters() ? "its " : "cluster.")
                            + "transport is none. Set it to ssm or local."));
        }
        cluster.ifPresent(seen -> {
            problems.addAll(MissingAccountCheck.in(
                    seen,
                    new GroupDirectory(directory.groups().stream()
                            .filter(mayBeElsewhere.negate())
                            .toList()),
                    departments::parentOf));
            UnbudgetedAccountCheck.in(seen, directory).ifPresent(problems::add);
        });
        cpusPerCore = cpusPerCore(prices);
        rates = RateCard.of(own.store().rates().accept(settings.rates(), today));
        sources.collectInstances(cluster, rates, prices);
    }

    /** It touches nothing that another cluster's does, so they may all do it at once. */
    void collectJobs(BooleanSupplier timeIsLeft) {
        hasJobs = cpusPerCore.isPresent() && sources.collectJobs(cluster, pricing(), timeIsLeft);
    }

    /** For a site that has no meter. */
    void checkSplit() {
        new MeterStep(settings, own.store(), now).gpusSharedByCpus(cluster).ifPresent(problems::add);
    }

    /** Whether its record of jobs has been brought up to date. */
    boolean hasJobs() {
        return hasJobs;
    }

    PolicyInputs.Prices prices(Map<GroupName, Money> corePrices, PriceCache prices) {
        Map<String, Money> listPrices = cluster.filter(
                        seen -> !directory.withPolicy(PolicyType.PACED).isEmpty() || settings.hasFunds())
                .map(seen -> ListPrices.perUnit(seen.nodes(), rates, prices, cpusPerCore.orElse(1), today))
                .orElse(Map.of());
        return new PolicyInputs.Prices(rates, corePrices, listPrices);
    }

    PolicyInputs.Slurm slurm(Optional<DailyUsage> ownUsage) {
        return new PolicyInputs.Slurm(
                cluster, cpusPerCore, ownUsage, settings.cluster().usdPerUnit());
    }

    Optional<ReserveInputs> reserves(PriceCache prices, MachineClusters machines) {
        if (!settings.reserves()) {
            return Optional.empty();
        }
        return Optional.of(new ReserveObserver(settings, directory, cluster, now)
                .observe(sources.activeJobs(), machinesUp(machines), sources::queueTags, rates, prices));
    }

    private List<Machine> machinesUp(MachineClusters machines) {
        return settings.cluster().usdPerUnit().isPresent()
                ? List.of()
                : own.store().machines().running().stream()
                        .filter(machine -> machines.isIn(machine, own.key()))
                        .toList();
    }

    Gaps gaps(List<Policy> policies, PolicyInputs inputs, List<Proposal> proposals) {
        return Gaps.find(settings, policies, inputs, proposals, cluster.isPresent() ? sources.queueTags() : Map.of());
    }

    List<Problem> problems() {
        return own.naming(problems);
    }

    /** Slurm holds a sub-account to its parent's limits, so one that is no group of its own is charged to the nearest group above it. */
    private JobPricer pricing() {
        int cpus = cpusPerCore.getAsInt();
        UnaryOperator<String> payers = settings.payers();
        return cluster.map(seen -> new JobPricer(
                        rates,
                        cpus,
                        seen.nodes(),
                        account -> seen.lineage(account).stream()
                                .map(payers)
                                .filter(name -> directory.withAccount(name).isPresent())
                                .findFirst()
                                .orElseGet(() -> payers.apply(account))))
                .orElseGet(() -> new JobPricer(rates, cpus, List.of(), payers));
    }

    private OptionalInt cpusPerCore(PriceCache prices) {
        if (settings.cpusPerCore().isPresent()) {
            return settings.cpusPerCore();
        }
        if (cluster.isEmpty()) {
            return ports.cluster().isEmpty() ? OptionalInt.of(1) : OptionalInt.empty();
        }
        try {
            return OptionalInt.of(CpusPerCore.of(cluster.get().nodes(), prices::cores));
        } catch (UnavailableException failure) {
            problems.add(CpusPerCore.question(failure));
            return OptionalInt.empty();
        }
    }

    Set<String> accountsInDoubt() {
        return sources.accountsInDoubt();
    }
}
