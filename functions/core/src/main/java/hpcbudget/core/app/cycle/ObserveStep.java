package hpcbudget.core.app.cycle;

import static java.util.stream.Collectors.toMap;

import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.app.repository.SiteFunds;
import hpcbudget.core.common.ClusterKey;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.ActiveOrders;
import hpcbudget.core.group.AdminOrder;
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
import hpcbudget.core.metering.rate.PriceCache;
import hpcbudget.core.metering.rate.UsageLine;
import hpcbudget.core.metering.reserve.ReserveInputs;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.store.DamagedRecordException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Makes the {@link PolicyInputs} of each cluster from the cycle's sources, leaving out whatever is not whole or cannot be believed. */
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
    private final List<ClusterObservation> clusters;
    private final CycleClusters site;
    private final List<Problem> problems = new ArrayList<>();

    ObserveStep(
            Settings settings, Ports ports, Repositories store, CycleClusters site, ActiveOrders orders, Instant now) {
        this.settings = settings;
        this.ports = ports;
        this.store = store;
        this.orders = orders;
        this.now = now;
        this.today = DateRange.dayOf(now);
        this.span = new SiteFunds(settings.fundSheets(today), store, today, today).horizon();
        this.directory = orders.appliedTo(settings.directory(today));
        this.sources = new SourceReader(ports, store, span.first(), now, problems::add);
        this.clusters = site.all().stream()
                .map(each -> new ClusterObservation(each, orders, now))
                .toList();
        this.site = site;
    }

    /** Jobs are read after Slurm's own counters, so that a limit made from both errs on the safe side. */
    Map<ClusterObservation, PolicyInputs> everything(BooleanSupplier timeIsLeft) {
        clusters.stream()
                .map(ClusterObservation::own)
                .forEach(cluster -> cluster.snapshot().ifPresent(cluster.store().partitions()::note));
        Departments departments = settings.departments(today);
        store.renames().read().byFormerName().forEach(this::warnIfTaken);
        PriceCache prices = new PriceCache(store.prices(), ports.catalogue(), settings.corePrice(), today);
        clusters.forEach(cluster -> cluster.examine(departments, group -> mayBeElsewhere(group, cluster), prices));
        new SideBySide(ports.executor()).each(clusters, cluster -> cluster.collectJobs(timeIsLeft));
        sources.readMachines();
        PolicyInputs.Spending spending = spending(timeIsLeft, departments);
        Map<ClusterObservation, PolicyInputs> inputs = inputs(spending, departments, prices);
        problems.addAll(prices.problems());
        return inputs;
    }

    /** Reads the bill and brings the meter up to date. The usage is what is on record, even if that is behind. */
    private PolicyInputs.Spending spending(BooleanSupplier timeIsLeft, Departments departments) {
        boolean hasJobs = clusters.stream().anyMatch(ClusterObservation::hasJobs);
        BillRepository bill = store.bill(settings.costs());
        boolean needsNoBill = ports.costs().isEmpty() && settings.allOnPremises();
        boolean hasBill = needsNoBill || sources.readBill(bill);
        LocalDate settled = needsNoBill
                ? today.minusDays(1)
                : bill.settledThrough().orElse(span.first().minusDays(1));
        MissingHoursCheck.in(bill::lines, settings.costs(), today).ifPresent(problems::add);
        if (hasJobs) {
            meter(hasBill ? settled : LocalDate.MIN, timeIsLeft);
        }
        Attribution attribution = settings.attribution(today);
        SpendHistory past = store.history().read(attribution, span);
        boolean spendIsKnown = hasBill
                && (hasJobs || !attribution.needsJobs())
                && (needsNoBill || believable(past.spend(), past.usage(), settled));
        departments.rollUp(past.spend());
        departments.rollUp(past.usage());
        return new PolicyInputs.Spending(
                spendIsKnown ? Optional.of(past.spend()) : Optional.empty(), settled, Optional.of(past.usage()));
    }

    private Map<ClusterObservation, PolicyInputs> inputs(
            PolicyInputs.Spending spending, Departments departments, PriceCache prices) {
        Map<GroupName, Money> corePrices = corePrices(prices);
        Map<ClusterKey, DailyUsage> ownUsage = ownUsage(departments);
        Optional<Entries> entries = entries();
        Map<ClusterObservation, PolicyInputs> inputs = new LinkedHashMap<>();
        for (ClusterObservation cluster : clusters) {
            // What is missing of another cluster's use is within the share that it keeps.
            boolean jobsAreKnown =
                    cluster.hasJobs() || cluster.own().ports().jobs().isEmpty();
            PolicyInputs own = new PolicyInputs(
                    now,
                    cluster.directory(),
                    orders,
                    entries.orElse(Entries.NONE),
                    spending,
                    cluster.prices(corePrices, prices),
                    cluster.slurm(Optional.ofNullable(ownUsage.get(cluster.own().key()))),
                    cluster.reserves(prices, site.machines()));
            inputs.put(cluster, jobsAreKnown && entries.isPresent() ? own : own.withoutUsage());
        }
        ReserveInputs.join(inputs.values().stream()
                .flatMap(each -> each.reserves().stream())
                .toList());
        return inputs;
    }

    /** What is left when a record of spend or usage is damaged. */
    Map<ClusterObservation, PolicyInputs> despite(DamagedRecordException damage) {
        problems.add(
                damage.problem("Limits that depend on spend or usage stay as they are. Freezes and resizing go on."));
        return clustersOnly();
    }

    /** Nobody can tell whose a damaged entry was, so no balance is worked out, as if its usage were unknown. */
    private Optional<Entries> entries() {
        try {
            return Optional.of(store.entries().readForCycle(today));
        } catch (DamagedRecordException damage) {
            problems.add(damage.problem("Groups with a balance keep their limits. The others go on."));
            return Optional.empty();
        }
    }

    Map<ClusterObservation, PolicyInputs> clustersOnly() {
        Map<ClusterObservation, PolicyInputs> inputs = new LinkedHashMap<>();
        clusters.forEach(cluster -> inputs.put(
                cluster,
                new PolicyInputs(
                        now,
                        cluster.directory(),
                        orders,
                        Entries.NONE,
                        PolicyInputs.Spending.UNKNOWN,
                        PolicyInputs.Prices.ofRates(List.of()),
                        cluster.slurm(Optional.empty()))));
        return inputs;
    }

    GroupDirectory directory() {
        return directory;
    }

    List<Problem> problems() {
        return Stream.of(
                        orders.release().map(ObserveStep::released).stream(),
                        clusters.stream().flatMap(cluster -> cluster.problems().stream()),
                        problems.stream())
                .flatMap(each -> each)
                .toList();
    }

    private void warnIfTaken(GroupName former, GroupName present) {
        if (!former.equals(present)
                && directory.named(former).isPresent()
                && directory.named(present).isPresent()) {
            problems.add(Problem.warning(
                    "renamed/" + former.folded(),
                    "A group has another's earlier name",
                    former + " was the name of " + present + ". All cost with that tag now goes to " + former
                            + ", even that of the days before. Give it a name that no group has had."));
        }
    }

    private static Problem released(AdminOrder order) {
        return Problem.warning(
                        "released",
                        "The cluster has been released",
                        order.by() + " released it on " + DateRange.dayOf(order.at()) + " (" + order.reason()
                                + "). Nothing is enforced until it is resumed.")
                .withFix("hpcbudget resume --reason WHY");
    }

    private void meter(LocalDate settled, BooleanSupplier timeIsLeft) {
        settings.meter()
                .ifPresentOrElse(
                        rules -> problems.addAll(
                                new MeterStep(settings, store, now).take(rules, site, settled, timeIsLeft)),
                        () -> clusters.forEach(ClusterObservation::checkSplit));
    }

    private boolean mayBeElsewhere(Group group, ClusterObservation here) {
        return clusters.stream()
                .filter(other -> !other.equals(here) && !other.own().retired())
                .anyMatch(other -> other.own()
                        .snapshot()
                        .map(seen -> seen.account(group.account().name()).isPresent())
                        .orElse(other.own().isConnected()));
    }

    /** Each cluster's part of the last month's use. Nothing where one has it all. */
    private Map<ClusterKey, DailyUsage> ownUsage(Departments departments) {
        if (!site.share()) {
            return Map.of();
        }
        DateRange month = new DateRange(today.minusDays(30), today);
        Map<ClusterKey, List<UsageLine>> lines = store.usage().byCluster(month);
        Map<ClusterKey, DailyUsage> usage = clusters.stream()
                .map(cluster -> cluster.own().key())
                .collect(toMap(key -> key, key -> DailyUsage.of(lines.getOrDefault(key, List.of()), month)));
        usage.values().forEach(departments::rollUp);
        return usage;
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
}
