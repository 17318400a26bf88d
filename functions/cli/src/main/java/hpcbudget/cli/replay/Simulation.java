package hpcbudget.cli.replay;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.app.Settings;
import hpcbudget.core.cluster.ClusterId;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Fleet;
import hpcbudget.core.cluster.ParallelCluster;
import hpcbudget.core.cluster.Partition;
import hpcbudget.core.cluster.PartitionDefaults;
import hpcbudget.core.cluster.SlurmAccount;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.Tres;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.RowHistory;
import hpcbudget.core.common.RowVersions;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.ActiveOrders;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.DailyBudgets;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.ledger.Entries;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.job.DailyUsage;
import hpcbudget.core.metering.rate.ChargingRules;
import hpcbudget.core.metering.rate.NodePool;
import hpcbudget.core.metering.rate.NodeType;
import hpcbudget.core.metering.rate.RateCard;
import hpcbudget.core.metering.rate.UsageAmounts;
import hpcbudget.core.metering.rate.UsageLine;
import hpcbudget.core.metering.reserve.ReserveInputs;
import hpcbudget.core.metering.reserve.Tariffs;
import hpcbudget.core.policy.BalanceGaps;
import hpcbudget.core.policy.BillingWeights;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.policy.PolicyResult;
import hpcbudget.core.policy.PolicyStatus;
import hpcbudget.core.policy.corelimit.CoreLimit;
import hpcbudget.core.policy.corelimit.CoreLimitPolicy;
import hpcbudget.core.policy.paced.PacedPolicy;
import hpcbudget.core.policy.paced.PacedRules;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Drives a production policy hour by hour. It gets the inputs that a cycle would have: usage up to now, and a bill that is a day late. Machines that are billed whole are metered, so their cost is known at once. */
public final class Simulation {
    /** A day's bill arrives a day after the day has ended. */
    private static final int BILL_AFTER_DAYS = 2;

    private final Scenario scenario;
    private final Settings settings;
    private final ReplayPolicy kind;
    private final GroupDirectory directory;
    private final Map<String, SimulatedAccount> accounts = new LinkedHashMap<>();
    private final Map<String, SlurmAccount> associations = new HashMap<>();
    private final Map<GroupName, Money> corePrices = new HashMap<>();
    private final DailyUsage usage;
    private final Spend bill;
    private final RateCard rates;
    private final ClusterSnapshot cluster;

    private Set<SlurmTarget> applied = Set.of();
    private PolicyResult last = PolicyResult.empty();
    private boolean unprotected;

    /** Without weights, Slurm is as ParallelCluster sets it up: it counts CPUs, whatever they cost. */
    public Simulation(Scenario scenario, Settings settings, ReplayPolicy kind, boolean weights) {
        this.scenario = scenario;
        this.settings = settings;
        this.kind = kind;
        PolicyType policyType = kind == ReplayPolicy.CORE_LIMIT ? PolicyType.CORE_LIMIT : PolicyType.PACED;
        this.directory = new GroupDirectory(scenario.members().stream()
                .map(member -> member.row().group().with(member.row().group().budget(), policyType))
                .toList());
        this.usage = new DailyUsage(scenario.period());
        this.bill = new Spend(scenario.period());
        this.rates = new RateCard(RowVersions.fixed(
                RowVersions.fixed(scenario.machineCores().isPresent() ? List.<NodeType>of() : settings.rates())
                        .inForce(LocalDate.MAX)
                        .values()
                        .stream()
                        .map(NodeType::undated)
                        .toList()));
        for (Scenario.Member member : scenario.members()) {
            Group group = member.row().group();
            accounts.put(group.account().name(), new SimulatedAccount(member.jobs(), scenario.machineCores()));
            corePrices.put(group.name(), scenario.reference());
        }
        accounts.forEach(this::showCounters);
        this.cluster = ReplayCluster.of(
                new SlurmConfig(
                        new ClusterId("replay"),
                        new ParallelCluster(),
                        "",
                        Set.of("limits", "qos", "safe"),
                        Set.of(),
                        Set.of(),
                        features()),
                associations,
                partitions(weights),
                Fleet.NONE);
    }

    public Outcome run(IntConsumer weekDone) {
        Policy policy = null;
        for (LocalDate day : scenario.period().days()) {
            if (policy == null || (kind == ReplayPolicy.CORE_LIMIT && day.getDayOfWeek() == DayOfWeek.MONDAY)) {
                policy = policy();
            }
            LocalDate billed = day.minusDays(BILL_AFTER_DAYS);
            if (scenario.machineCores().isEmpty()) {
                directory
                        .groups()
                        .forEach(
                                group -> bill.charge(group.name(), billed, cost(group, new DateRange(billed, billed))));
            }
            for (int hour = 0; hour < 24; hour++) {
                runHour(policy, day, DateRange.startOf(day).plus(Duration.ofHours(hour)));
            }
            weekDone.accept(Math.toIntExact(ChronoUnit.WEEKS.between(Scenario.FIRST_DAY, day)));
        }
        if (scenario.machineCores().isPresent()) {
            // What has started is paid for in full, even after the period.
            accounts.forEach((name, account) -> {
                account.limit(SlurmField.ACCOUNT_CPUS, 0);
                billMachines(name, scenario.period().last(), account::runOut);
            });
        }
        return outcome();
    }

    private void runHour(Policy policy, LocalDate day, Instant now) {
        if (kind != ReplayPolicy.NONE) {
            decide(policy, day, now);
        }
        long end = Duration.between(DateRange.startOf(Scenario.FIRST_DAY), now)
                .plusHours(1)
                .toSeconds();
        accounts.forEach((name, account) -> billMachines(name, day, () -> {
            UsageAmounts use = account.runUntil(end);
            if (use.cpuSeconds() > 0) {
                usage.add(new UsageLine(day, name, NodePool.UNKNOWN, use));
                scenario.machineCores().ifPresent(unused -> usage.meter(name, day, use.units()));
                showCounters(name, account);
            }
        }));
    }

    private void decide(Policy policy, LocalDate day, Instant now) {
        PolicyInputs inputs = new PolicyInputs(
                now,
                directory,
                ActiveOrders.NONE,
                Entries.NONE,
                new PolicyInputs.Spending(
                        Optional.of(bill),
                        day.minusDays(Math.max(BILL_AFTER_DAYS, settings.costs().settleDays() + 1L)),
                        Optional.of(usage)),
                new PolicyInputs.Prices(rates, corePrices, Map.of()),
                new PolicyInputs.Slurm(
                        Optional.of(cluster),
                        OptionalInt.of(
                                scenario.machineCores().isPresent()
                                        ? 1
                                        : settings.cpusPerCore().orElse(1))),
                kind == ReplayPolicy.RESERVED ? Optional.of(reserves()) : Optional.empty());
        last = policy.decide(inputs);
        if (now.equals(DateRange.startOf(Scenario.FIRST_DAY))) {
            unprotected = policy.gaps(inputs, cluster).stream()
                    .anyMatch(gap -> gap.cause().key().equals(BalanceGaps.UNPROTECTED));
        }
        Map<SlurmTarget, Proposal> winners = Proposal.winners(last.proposals());
        applied.stream()
                .filter(target -> !winners.containsKey(target))
                .forEach(target -> requireNonNull(accounts.get(target.object())).limit(target.field(), Long.MAX_VALUE));
        winners.forEach(this::apply);
        applied = winners.keySet();
    }

    /** Charges a day with the machines that are up while something runs. */
    private void billMachines(String name, LocalDate day, Runnable run) {
        SimulatedAccount account = requireNonNull(accounts.get(name));
        long before = account.machineSeconds();
        run.run();
        if (account.machineSeconds() > before) {
            bill.charge(
                    directory.withAccount(name).orElseThrow().name(),
                    day,
                    scenario.machineCost(account.machineSeconds() - before));
        }
    }

    /** The meter knows each machine's real price. */
    private ReserveInputs reserves() {
        ReserveInputs inputs = new ReserveInputs(
                Tariffs.ofLikeMachines(scenario.machineCost(3600), SimulatedMachines.MARGINS),
                List::of,
                account -> true);
        accounts.forEach((name, account) -> account.show(name, inputs));
        return inputs;
    }

    /** As in the reconciler, a limit that is near enough is left as it is. */
    private void apply(SlurmTarget target, Proposal proposal) {
        SimulatedAccount account = requireNonNull(accounts.get(target.object()));
        long wanted = proposal.value().limit();
        if (Math.abs(account.limit(target.field()) - wanted) > proposal.slack()) {
            account.limit(target.field(), wanted);
        }
    }

    private Policy policy() {
        RowHistory<BudgetRow> rows = RowHistory.fixed(
                scenario.members().stream().map(Scenario.Member::row).toList());
        if (kind == ReplayPolicy.CORE_LIMIT) {
            return new CoreLimitPolicy(
                    settings.coreLimit(),
                    last.statuses().stream()
                            .map(CoreLimit.class::cast)
                            .collect(toMap(CoreLimit::group, limit -> limit)),
                    new DailyBudgets(rows, scenario.period()));
        }
        int lead = kind == ReplayPolicy.HARD_CAP
                ? scenario.weeks() * 7
                : settings.paced().map(PacedRules::leadDays).orElse(PacedRules.DEFAULT_LEAD_DAYS);
        return new PacedPolicy(
                PacedRules.over(
                        scenario.period(),
                        lead,
                        settings.paced().flatMap(PacedRules::maxCores),
                        kind == ReplayPolicy.RESERVED),
                rows,
                Scenario.FIRST_DAY);
    }

    private Set<SlurmConfig.Feature> features() {
        Set<SlurmConfig.Feature> features = EnumSet.allOf(SlurmConfig.Feature.class);
        if (rates.combineForSlurm() == ChargingRules.Combine.SUM) {
            features.remove(SlurmConfig.Feature.MAX_TRES);
        }
        return features;
    }

    private List<Partition> partitions(boolean weights) {
        return rates.types().stream()
                .flatMap(type -> (type.partitions().isEmpty() ? Stream.of(type.name()) : type.partitions().stream())
                        .map(name -> new Partition(
                                name,
                                "",
                                Set.of(),
                                Set.of(),
                                weights ? weightsOf(type) : Map.of(),
                                true,
                                true,
                                PartitionDefaults.none(name))))
                .toList();
    }

    private static Map<String, BigDecimal> weightsOf(NodeType type) {
        BigDecimal perNode = type.perHour().amount().multiply(BigDecimal.valueOf(BillingWeights.PER_UNIT));
        return type.capacities().entrySet().stream()
                .collect(toMap(
                        Map.Entry::getKey,
                        capacity -> perNode.divide(BigDecimal.valueOf(capacity.getValue()), MathContext.DECIMAL128)));
    }

    private void showCounters(String name, SimulatedAccount account) {
        associations.put(
                name,
                new SlurmAccount(
                        name, "", Tres.NONE, Tres.NONE, account.counted(), Set.of(), "", SlurmValue.UNSET, List.of()));
    }

    private Money cost(Group group, DateRange days) {
        return scenario.machineCores().isPresent()
                ? bill.of(group.name(), days)
                : scenario.realPrice().scaled(usage.units(group.account(), days), ServiceUnits.CORE_WEEK);
    }

    private Outcome outcome() {
        Map<GroupName, String> limits = last.statuses().stream()
                .collect(groupingBy(PolicyStatus::group, mapping(PolicyStatus::outcome, joining("; "))));
        return new Outcome(
                kind,
                scenario.members().stream()
                        .map(member -> {
                            Group group = member.row().group();
                            List<Money> spend = IntStream.rangeClosed(1, scenario.weeks())
                                    .mapToObj(week ->
                                            cost(group, DateRange.sevenDaysBefore(Scenario.FIRST_DAY.plusWeeks(week))))
                                    .toList();
                            return new Outcome.OfGroup(
                                    member,
                                    spend,
                                    limits.getOrDefault(group.name(), "none"),
                                    requireNonNull(accounts.get(group.account().name())));
                        })
                        .toList(),
                unprotected);
    }
}
