package hpcbudget.cli.replay;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.charging.NodeType;
import hpcbudget.core.charging.Pool;
import hpcbudget.core.charging.RateCard;
import hpcbudget.core.charging.UsageLine;
import hpcbudget.core.charging.Use;
import hpcbudget.core.cluster.Fleet;
import hpcbudget.core.cluster.HeadNodeState;
import hpcbudget.core.cluster.Partition;
import hpcbudget.core.cluster.SlurmAccount;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.cluster.Snapshot;
import hpcbudget.core.cluster.Target;
import hpcbudget.core.cluster.Tres;
import hpcbudget.core.cluster.Value;
import hpcbudget.core.corelimit.CoreLimit;
import hpcbudget.core.corelimit.CoreLimitPolicy;
import hpcbudget.core.cost.Spend;
import hpcbudget.core.doctor.RateDraft;
import hpcbudget.core.entry.Entries;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.Keeping;
import hpcbudget.core.group.Roster;
import hpcbudget.core.order.Orders;
import hpcbudget.core.paced.PacedPolicy;
import hpcbudget.core.paced.PacedRules;
import hpcbudget.core.policy.Facts;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.Standing;
import hpcbudget.core.policy.Verdict;
import hpcbudget.core.reconcile.Proposal;
import hpcbudget.core.settings.Settings;
import hpcbudget.core.terms.Register;
import hpcbudget.core.terms.Terms;
import hpcbudget.core.usage.Usage;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.GroupName;
import hpcbudget.core.value.Money;
import hpcbudget.core.value.ServiceUnits;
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

/** Drives a production policy hour by hour. It gets the facts that a cycle would have: usage up to now, and a bill that is a day late. */
public final class Simulation {
    /** A day's bill arrives a day after the day has ended. */
    private static final int BILL_AFTER_DAYS = 2;

    private final Scenario scenario;
    private final Settings settings;
    private final Replayed kind;
    private final Roster roster;
    private final Map<String, SimulatedAccount> accounts = new LinkedHashMap<>();
    private final Map<String, SlurmAccount> associations = new HashMap<>();
    private final Map<GroupName, Money> corePrices = new HashMap<>();
    private final Usage usage;
    private final Spend bill;
    private final RateCard rates;
    private final Snapshot cluster;

    private Verdict last = Verdict.empty();

    /** Without weights, Slurm is as ParallelCluster sets it up: it counts CPUs, whatever they cost. */
    public Simulation(Scenario scenario, Settings settings, Replayed kind, boolean weights) {
        this.scenario = scenario;
        this.settings = settings;
        this.kind = kind;
        Keeping keeping = kind == Replayed.CORE_LIMIT ? Keeping.CORE_LIMIT : Keeping.PACED;
        this.roster = new Roster(scenario.members().stream()
                .map(member -> member.row().group().with(member.row().group().budget(), keeping))
                .toList());
        this.usage = new Usage(scenario.period());
        this.bill = new Spend(scenario.period());
        this.rates = new RateCard(Terms.fixed(Terms.fixed(settings.rates()).inForce(LocalDate.MAX).values().stream()
                .map(NodeType::undated)
                .toList()));
        for (Scenario.Member member : scenario.members()) {
            Group group = member.row().group();
            accounts.put(group.account().name(), new SimulatedAccount(member.jobs()));
            corePrices.put(group.name(), scenario.reference());
        }
        accounts.forEach(this::showCounters);
        this.cluster = new Snapshot(
                new SlurmConfig(
                        "replay",
                        "",
                        Set.of("limits", "qos", "safe"),
                        Set.of(),
                        EnumSet.allOf(SlurmConfig.Feature.class)),
                associations,
                Map.of(),
                partitions(weights),
                List.of(),
                List.of(),
                Map.of(),
                Fleet.NONE,
                Optional.empty(),
                HeadNodeState.UNTOUCHED);
    }

    public Outcome run(IntConsumer weekDone) {
        Policy policy = null;
        for (LocalDate day : scenario.period().days()) {
            if (policy == null || (kind == Replayed.CORE_LIMIT && day.getDayOfWeek() == DayOfWeek.MONDAY)) {
                policy = policy();
            }
            LocalDate billed = day.minusDays(BILL_AFTER_DAYS);
            roster.groups()
                    .forEach(group -> bill.charge(group.name(), billed, cost(group, new DateRange(billed, billed))));
            for (int hour = 0; hour < 24; hour++) {
                runHour(policy, day, DateRange.startOf(day).plus(Duration.ofHours(hour)));
            }
            weekDone.accept(Math.toIntExact(ChronoUnit.WEEKS.between(Scenario.FIRST_DAY, day)));
        }
        return outcome();
    }

    private void runHour(Policy policy, LocalDate day, Instant now) {
        if (kind != Replayed.NONE) {
            last = policy.decide(new Facts(
                    now,
                    roster,
                    Optional.of(bill),
                    day.minusDays(Math.max(BILL_AFTER_DAYS, settings.costs().settleDays() + 1L)),
                    Optional.of(usage),
                    corePrices,
                    Map.of(),
                    OptionalInt.of(settings.cpusPerCore().orElse(1)),
                    Optional.of(cluster),
                    rates,
                    Entries.NONE,
                    Orders.NONE));
            Proposal.winners(last.proposals()).forEach(this::apply);
        }
        long end = Duration.between(DateRange.startOf(Scenario.FIRST_DAY), now)
                .plusHours(1)
                .toSeconds();
        accounts.forEach((name, account) -> {
            Use use = account.runUntil(end);
            if (use.cpuSeconds() > 0) {
                usage.add(new UsageLine(day, name, Pool.UNKNOWN, use));
                showCounters(name, account);
            }
        });
    }

    /** As in the reconciler, a limit that is near enough is left as it is. */
    private void apply(Target target, Proposal proposal) {
        SimulatedAccount account = requireNonNull(accounts.get(target.object()));
        long wanted = proposal.value().limit();
        if (Math.abs(account.limit(target.field()) - wanted) > proposal.slack()) {
            account.limit(target.field(), wanted);
        }
    }

    private Policy policy() {
        if (kind == Replayed.CORE_LIMIT) {
            return new CoreLimitPolicy(
                    settings.coreLimit(),
                    last.standings().stream()
                            .map(CoreLimit.class::cast)
                            .collect(toMap(CoreLimit::group, limit -> limit)));
        }
        int lead = kind == Replayed.HARD_CAP
                ? scenario.weeks() * 7
                : settings.paced().map(PacedRules::leadDays).orElse(PacedRules.DEFAULT_LEAD_DAYS);
        return new PacedPolicy(
                PacedRules.over(scenario.period(), lead, settings.paced().flatMap(PacedRules::maxCores)),
                Register.fixed(
                        scenario.members().stream().map(Scenario.Member::row).toList()),
                Scenario.FIRST_DAY);
    }

    private List<Partition> partitions(boolean weights) {
        return rates.types().stream()
                .flatMap(type -> (type.partitions().isEmpty() ? Stream.of(type.name()) : type.partitions().stream())
                        .map(name -> new Partition(
                                name, "", Set.of(), Set.of(), weights ? weightsOf(type) : Map.of(), true)))
                .toList();
    }

    private static Map<String, BigDecimal> weightsOf(NodeType type) {
        BigDecimal perNode = type.perHour().amount().multiply(BigDecimal.valueOf(RateDraft.BILLING_PER_UNIT));
        return type.capacities().entrySet().stream()
                .collect(toMap(
                        Map.Entry::getKey,
                        capacity -> perNode.divide(BigDecimal.valueOf(capacity.getValue()), MathContext.DECIMAL128)));
    }

    private void showCounters(String name, SimulatedAccount account) {
        associations.put(
                name,
                new SlurmAccount(
                        name, "", Tres.NONE, Tres.NONE, account.counted(), Set.of(), "", Value.UNSET, List.of()));
    }

    private Money cost(Group group, DateRange days) {
        return scenario.realPrice().scaled(usage.units(group.account(), days), ServiceUnits.CORE_WEEK);
    }

    private Outcome outcome() {
        Map<GroupName, String> limits = last.standings().stream().collect(toMap(Standing::group, Standing::outcome));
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
                last.problems().stream().anyMatch(problem -> problem.key().equals(PacedPolicy.UNPROTECTED)));
    }
}
