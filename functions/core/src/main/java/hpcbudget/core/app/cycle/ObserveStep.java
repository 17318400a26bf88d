package hpcbudget.core.app.cycle;

import hpcbudget.core.app.Gaps;
import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.CpusPerCore;
import hpcbudget.core.cluster.check.MissingAccountCheck;
import hpcbudget.core.cluster.check.UnbudgetedAccountCheck;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.group.ActiveOrders;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.ledger.Entries;
import hpcbudget.core.metering.bill.Attribution;
import hpcbudget.core.metering.bill.BillCheck;
import hpcbudget.core.metering.bill.BillRepository;
import hpcbudget.core.metering.bill.MissingHoursCheck;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.history.Departments;
import hpcbudget.core.metering.history.SpendHistory;
import hpcbudget.core.metering.job.DailyUsage;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;

/** Makes the {@link PolicyInputs} of a cycle from its sources, leaving out whatever is not whole or cannot be believed. */
final class ObserveStep {
    private final Settings settings;
    private final Ports ports;
    private final Repositories store;
    private final ActiveOrders orders;
    private final Instant now;
    private final LocalDate today;
    private final DateRange span;
    private final GroupDirectory directory;
    private final SourceReader sources;
    private final List<Problem> problems = new ArrayList<>();

    ObserveStep(Settings settings, Ports ports, Repositories store, ActiveOrders orders, Instant now) {
        this.settings = settings;
        this.ports = ports;
        this.store = store;
        this.orders = orders;
        this.now = now;
        this.today = DateRange.dayOf(now);
        this.span = settings.horizon(today);
        this.directory = orders.appliedTo(settings.directory(today));
        this.sources = new SourceReader(ports, store, span.first(), now, problems::add);
        orders.release()
                .ifPresent(order -> problems.add(Problem.warning(
                                "released",
                                "The cluster has been released",
                                order.by() + " released it on " + DateRange.dayOf(order.at()) + " (" + order.reason()
                                        + "). Nothing is enforced until it is resumed.")
                        .withFix("hpcbudget resume --reason WHY")));
    }

    /** Jobs are read after Slurm's own counters, so that a limit made from both errs on the safe side. */
    PolicyInputs everything(BooleanSupplier timeIsLeft) {
        Optional<ClusterSnapshot> cluster = sources.cluster();
        Departments departments = settings.departments(today);
        examine(cluster, departments);
        PriceCache prices = new PriceCache(store.prices(), ports.catalogue(), settings.corePrice(), today);
        OptionalInt cpusPerCore = cpusPerCore(cluster, prices);

        RateCard rates = RateCard.of(store.rates().accept(settings.rates(), today));

        sources.collectInstances(cluster, rates, prices);
        boolean hasJobs = cpusPerCore.isPresent()
                && sources.collectJobs(cluster, pricing(rates, cpusPerCore.getAsInt(), cluster), timeIsLeft);
        sources.readMachines(cluster);
        BillRepository bill = store.bill(settings.costs());
        boolean hasBill = sources.readBill(bill);
        LocalDate settled = bill.settledThrough().orElse(span.first().minusDays(1));

        MissingHoursCheck.in(bill::lines, settings.costs(), today).ifPresent(problems::add);
        if (hasJobs) {
            meter(cluster, hasBill ? settled : LocalDate.MIN, timeIsLeft);
        }

        Attribution attribution = settings.attribution(today);
        SpendHistory past = store.history().read(attribution, span);
        Optional<DailyUsage> usage = Optional.of(past.usage())
                .filter(unused -> hasJobs || ports.jobs().isEmpty());
        Optional<Spend> spend = Optional.of(past.spend())
                .filter(billed ->
                        hasBill && (hasJobs || !attribution.needsJobs()) && believable(billed, past.usage(), settled));
        departments.rollUp(past.spend());
        departments.rollUp(past.usage());

        Map<GroupName, Money> corePrices = corePrices(prices);
        Map<String, Money> listPrices = cluster.filter(
                        seen -> !directory.withPolicy(PolicyType.PACED).isEmpty())
                .map(seen -> ListPrices.perUnit(seen.nodes(), rates, prices, cpusPerCore.orElse(1), today))
                .orElse(Map.of());
        Optional<ReserveInputs> reserves = Optional.of(settings)
                .filter(Settings::reserves)
                .map(unused -> new ReserveObserver(settings, directory, cluster, now)
                        .observe(sources.activeJobs(), store.machines().running(), sources::queueTags, rates, prices));
        problems.addAll(prices.problems());
        return new PolicyInputs(
                now,
                directory,
                orders,
                store.entries().read(),
                new PolicyInputs.Spending(spend, settled, usage),
                new PolicyInputs.Prices(rates, corePrices, listPrices),
                new PolicyInputs.Slurm(cluster, cpusPerCore),
                reserves);
    }

    PolicyInputs clusterOnly() {
        return new PolicyInputs(
                now,
                directory,
                orders,
                Entries.NONE,
                PolicyInputs.Spending.UNKNOWN,
                PolicyInputs.Prices.ofRates(List.of()),
                new PolicyInputs.Slurm(sources.cluster(), OptionalInt.empty()));
    }

    Gaps gaps(List<Policy> policies, PolicyInputs inputs, List<Proposal> proposals) {
        return Gaps.find(
                settings, policies, inputs, proposals, inputs.cluster().isPresent() ? sources.queueTags() : Map.of());
    }

    List<Problem> problems() {
        return problems;
    }

    private void meter(Optional<ClusterSnapshot> cluster, LocalDate settled, BooleanSupplier timeIsLeft) {
        MeterStep step = new MeterStep(settings, store, now);
        settings.meter()
                .ifPresentOrElse(
                        rules -> problems.addAll(step.take(rules, cluster, settled, timeIsLeft)),
                        () -> step.gpusSharedByCpus(cluster).ifPresent(problems::add));
    }

    private void examine(Optional<ClusterSnapshot> cluster, Departments departments) {
        if (ports.cluster().isEmpty() && directory.groups().stream().anyMatch(Group::enforced)) {
            problems.add(Problem.warning(
                    "cluster/none",
                    "Nothing is enforced",
                    "The mode is enforce, but cluster.transport is none. Set it to ssm or local."));
        }
        cluster.ifPresent(seen -> {
            problems.addAll(MissingAccountCheck.in(seen, directory, departments::parentOf));
            UnbudgetedAccountCheck.in(seen, directory).ifPresent(problems::add);
        });
    }

    /** Slurm holds a sub-account to its parent's limits, so one that is no group of its own is charged to the nearest group above it. */
    private JobPricer pricing(RateCard rates, int cpusPerCore, Optional<ClusterSnapshot> cluster) {
        return cluster.map(seen -> new JobPricer(
                        rates,
                        cpusPerCore,
                        seen.nodes(),
                        account -> seen.lineage(account).stream()
                                .filter(name -> directory.withAccount(name).isPresent())
                                .findFirst()
                                .orElse(account)))
                .orElseGet(() -> new JobPricer(rates, cpusPerCore));
    }

    private Map<GroupName, Money> corePrices(PriceCache prices) {
        Map<GroupName, Money> byGroup = new HashMap<>();
        directory.groups().stream()
                .filter(group -> group.policy() != PolicyType.NONE)
                .forEach(group -> prices.coreWeek(group).ifPresent(price -> byGroup.put(group.name(), price)));
        return byGroup;
    }

    /** The jobs on record can contradict a bill even when the latest could not be read. */
    private boolean believable(Spend spend, DailyUsage recorded, LocalDate settled) {
        Optional<Problem> contradiction = BillCheck.contradiction(spend, recorded, directory, today, settled);
        problems.addAll(contradiction.map(List::of).orElseGet(() -> BillCheck.problems(spend, today)));
        return contradiction.isEmpty();
    }

    private OptionalInt cpusPerCore(Optional<ClusterSnapshot> cluster, PriceCache prices) {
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
}
