package hpcbudget.core.metering.rate;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.cluster.Node;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.ServiceUnits;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Prices jobs. {@code sacct} holds only a job's totals, so they are spread evenly over its nodes:
 *
 * <pre>units = sum over nodes of max(cpus / node cpus, memory / node memory, gpus / node gpus) * rate * hours</pre>
 *
 * <p>{@link ChargingRules} can sum or round the shares, multiply the result, and set a floor under it.
 */
public final class JobPricer {
    private static final long HOUR = 3600;

    /** Nodes of a job that are alike. */
    private record Kind(NodePool pool, boolean rated, Optional<NodeType> type, int nodeCpus) {}

    private final RateCard rates;
    private final int cpusPerCore;
    private final Map<String, Node> nodes;
    private final Map<List<String>, NodePool> pools = new HashMap<>();

    private final UnaryOperator<String> payer;

    /** For jobs whose cluster is not in view. */
    public JobPricer(RateCard rates, int cpusPerCore) {
        this(rates, cpusPerCore, List.of(), UnaryOperator.identity());
    }

    /**
     * For a cluster that is in view.
     *
     * @param nodes they give the machines' types and sizes
     * @param payer the account that pays for an account's jobs
     */
    public JobPricer(RateCard rates, int cpusPerCore, List<Node> nodes, UnaryOperator<String> payer) {
        this.payer = payer;
        this.rates = rates;
        this.cpusPerCore = cpusPerCore;
        this.nodes = nodes.stream().collect(toMap(Node::name, node -> node, (one, other) -> one));
    }

    public RateCard rates() {
        return rates;
    }

    /** A job's use by day and pool. Each day is priced at its own rate, and what a minimum adds falls on the first. */
    public List<UsageLine> lines(JobAttempt job) {
        return lines(job, job.seconds() > 0 ? job.byDay() : stretches(job, DateRange.dayOf(job.began())), true);
    }

    /** A job's whole use. One that does not say when it ran is priced as of {@code today}. */
    public UsageAmounts total(JobAttempt job, LocalDate today) {
        return UsageLine.total(lines(job, stretches(job, today), false));
    }

    /** What Slurm would count for an hour of a job, with weights that follow the rates. It knows no slices, factors or minimums. */
    public ServiceUnits weightedPerHour(JobAttempt job, LocalDate today) {
        LocalDate day = firstDay(job, today);
        return kinds(job, day, false).entrySet().stream()
                .map(kind -> kind.getKey()
                        .type()
                        .map(type -> type.weighted(job.resources(), kind.getValue(), rates.combineForSlurm()))
                        .orElseGet(() -> ServiceUnits.of(job.resources().cpus())
                                .scaled(kind.getValue(), job.resources().nodes() * cpusPerCore)))
                .reduce(ServiceUnits.ZERO, ServiceUnits::plus);
    }

    public String arithmetic(JobAttempt job, LocalDate today) {
        List<JobAttempt.Stretch> stretches = stretches(job, today);
        ChargingRules first = firstRules(job, stretches);
        Map<String, Long> secondsByRate = new LinkedHashMap<>();
        for (JobAttempt.Stretch stretch : stretches) {
            secondsByRate.merge(
                    rate(job, stretch.day()),
                    stretch.seconds() + (secondsByRate.isEmpty() ? first.secondsShort(job) : 0),
                    Long::sum);
        }
        String sum = secondsByRate.entrySet().stream()
                        .map(each -> each.getKey() + " × "
                                + BigDecimal.valueOf(each.getValue())
                                        .divide(BigDecimal.valueOf(HOUR), 4, RoundingMode.HALF_UP)
                                        .stripTrailingZeros()
                                        .toPlainString()
                                + " h")
                        .collect(joining(" + "))
                + (first.secondsShort(job) > 0 ? " (the minimum time)" : "");
        return first.minimumUnits().micros() > 0 && total(job, today).units().equals(first.minimumUnits())
                ? sum + ", and at least " + first.minimumUnits()
                : sum;
    }

    private String rate(JobAttempt job, LocalDate day) {
        if (rates.isEmpty(day)) {
            return job.resources().cpus() + " CPUs" + (cpusPerCore == 1 ? "" : " ÷ " + cpusPerCore);
        }
        BigDecimal factor = rules(job, day).factor(job.qos(), job.resources().nodes());
        return kinds(job, day, false).entrySet().stream()
                        .map(kind -> kind.getKey()
                                .type()
                                .map(type -> type.arithmetic(job.resources(), kind.getValue()))
                                .orElse("no rate"))
                        .collect(joining(" + ", "(", ")"))
                + (factor.compareTo(BigDecimal.ONE) == 0
                        ? ""
                        : " × factor " + factor.stripTrailingZeros().toPlainString());
    }

    private List<UsageLine> lines(JobAttempt job, List<JobAttempt.Stretch> stretches, boolean byPool) {
        ChargingRules first = firstRules(job, stretches);
        List<UsageLine> lines = new ArrayList<>();
        for (JobAttempt.Stretch stretch : stretches) {
            long charged = stretch.seconds() + (lines.isEmpty() ? first.secondsShort(job) : 0);
            kinds(job, stretch.day(), byPool)
                    .forEach((kind, count) -> lines.add(new UsageLine(
                            stretch.day(),
                            payer.apply(job.account()),
                            kind.pool(),
                            use(job, kind, count, stretch.seconds(), charged))));
        }
        if (first.hasMinimum()) {
            lines.set(
                    0,
                    lines.get(0)
                            .plus(first.unitsShort(job, UsageLine.total(lines).units())));
        }
        return lines;
    }

    /** The rules whose minimums hold for a job. */
    private ChargingRules firstRules(JobAttempt job, List<JobAttempt.Stretch> stretches) {
        return rates.hasMinimums() && !stretches.isEmpty()
                ? rules(job, stretches.get(0).day())
                : ChargingRules.PLAIN;
    }

    private ChargingRules rules(JobAttempt job, LocalDate day) {
        return kinds(job, day, false).keySet().stream()
                .flatMap(kind -> kind.type().stream())
                .map(NodeType::rules)
                .findFirst()
                .orElse(ChargingRules.PLAIN);
    }

    private List<JobAttempt.Stretch> stretches(JobAttempt job, LocalDate today) {
        if (job.seconds() > 0) {
            return job.start() == JobAttempt.UNKNOWN
                    ? List.of(new JobAttempt.Stretch(today, job.seconds()))
                    : job.byDay();
        }
        LocalDate day = firstDay(job, today);
        return rates.hasMinimums() && job.ran() && rules(job, day).hasMinimum()
                ? List.of(new JobAttempt.Stretch(day, 0))
                : List.of();
    }

    private static LocalDate firstDay(JobAttempt job, LocalDate today) {
        return job.start() == JobAttempt.UNKNOWN ? today : DateRange.dayOf(job.began());
    }

    private Map<Kind, Long> kinds(JobAttempt job, LocalDate day, boolean byPool) {
        List<String> names = byPool || rates.looksAtNodeNames() ? Hostlist.expand(job.nodeList()) : List.of();
        if (names.size() != job.resources().nodes()) {
            // The list can be missing, or be that of a job before it was resized. Its first node then stands for all.
            return Map.of(
                    kind(job, day, names.isEmpty() ? "" : names.get(0), byPool),
                    job.resources().nodes());
        }
        return names.stream().collect(groupingBy(name -> kind(job, day, name, byPool), LinkedHashMap::new, counting()));
    }

    private Kind kind(JobAttempt job, LocalDate day, String name, boolean byPool) {
        boolean rated = !rates.isEmpty(day);
        Optional<Node> node = Optional.ofNullable(nodes.get(name));
        // Slurm can leave the partition out of a very short job's record.
        String partition =
                job.partition().isEmpty() ? node.map(Node::firstPartition).orElse("") : job.partition();
        Optional<NodeType> type = rated ? rates.find(day, partition, name) : Optional.empty();
        if (!byPool) {
            return new Kind(NodePool.UNKNOWN, rated, type, 0);
        }
        NodePool pool = pools.computeIfAbsent(
                List.of(name, job.partition()),
                unused -> NodePool.of(
                        name, job.partition(), node.flatMap(Node::instanceType).orElse("")));
        return new Kind(pool, rated, type, node.map(Node::cpus).orElse(0));
    }

    private UsageAmounts use(JobAttempt attempt, Kind kind, long count, long seconds, long chargedSeconds) {
        Resources job = attempt.resources();
        long cpuSeconds = ExactMath.scale(job.cpus() * seconds, count, job.nodes());
        long billingSeconds = ExactMath.scale(job.billing() * seconds, count, job.nodes());
        ServiceUnits coreHours = ServiceUnits.ONE.scaled(cpuSeconds, HOUR * cpusPerCore);
        if (kind.type().isPresent()) {
            NodeType type = kind.type().get();
            ServiceUnits units = type.hourly(job, count)
                    .times(type.rules().factor(attempt.qos(), job.nodes()))
                    .scaled(chargedSeconds, HOUR);
            return new UsageAmounts(units, coreHours, cpuSeconds, billingSeconds, type.share(job, count, seconds), 0);
        }
        long nodeSeconds = kind.nodeCpus() == 0 ? 0 : cpuSeconds / kind.nodeCpus();
        return !kind.rated()
                ? new UsageAmounts(coreHours, coreHours, cpuSeconds, billingSeconds, nodeSeconds, 0)
                : new UsageAmounts(ServiceUnits.ZERO, coreHours, cpuSeconds, billingSeconds, nodeSeconds, cpuSeconds);
    }
}
