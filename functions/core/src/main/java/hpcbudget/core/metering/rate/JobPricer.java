package hpcbudget.core.metering.rate;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.cluster.Node;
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

    /** A job's use by day and pool. Each day is priced at its own rate. */
    public List<UsageLine> lines(JobAttempt job) {
        List<UsageLine> lines = new ArrayList<>();
        for (JobAttempt.Stretch stretch : job.byDay()) {
            kinds(job, stretch.day(), true)
                    .forEach((kind, count) -> lines.add(new UsageLine(
                            stretch.day(),
                            payer.apply(job.account()),
                            kind.pool(),
                            use(job.resources(), kind, count, stretch.seconds()))));
        }
        return lines;
    }

    /** A job's whole use. One that does not say when it ran is priced as of {@code today}. */
    public UsageAmounts total(JobAttempt job, LocalDate today) {
        UsageAmounts total = UsageAmounts.NONE;
        for (JobAttempt.Stretch stretch : stretches(job, today)) {
            for (Map.Entry<Kind, Long> kind : kinds(job, stretch.day(), false).entrySet()) {
                total = total.plus(use(job.resources(), kind.getKey(), kind.getValue(), stretch.seconds()));
            }
        }
        return total;
    }

    public String arithmetic(JobAttempt job, LocalDate today) {
        Map<String, Long> secondsByRate = new LinkedHashMap<>();
        for (JobAttempt.Stretch stretch : stretches(job, today)) {
            String rate = rates.isEmpty(stretch.day())
                    ? job.resources().cpus() + " CPUs" + (cpusPerCore == 1 ? "" : " ÷ " + cpusPerCore)
                    : kinds(job, stretch.day(), false).entrySet().stream()
                            .map(kind -> kind.getKey()
                                    .type()
                                    .map(type -> type.arithmetic(job.resources(), kind.getValue()))
                                    .orElse("no rate"))
                            .collect(joining(" + ", "(", ")"));
            secondsByRate.merge(rate, stretch.seconds(), Long::sum);
        }
        return secondsByRate.entrySet().stream()
                .map(each -> each.getKey() + " × "
                        + BigDecimal.valueOf(each.getValue())
                                .divide(BigDecimal.valueOf(HOUR), 4, RoundingMode.HALF_UP)
                                .stripTrailingZeros()
                                .toPlainString()
                        + " h")
                .collect(joining(" + "));
    }

    private static List<JobAttempt.Stretch> stretches(JobAttempt job, LocalDate today) {
        return job.start() != JobAttempt.UNKNOWN || job.seconds() == 0
                ? job.byDay()
                : List.of(new JobAttempt.Stretch(today, job.seconds()));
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
        String partition = job.partition().isEmpty()
                ? node.flatMap(known -> known.partitions().stream().findFirst()).orElse("")
                : job.partition();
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

    private UsageAmounts use(Resources job, Kind kind, long count, long seconds) {
        long cpuSeconds = ExactMath.scale(job.cpus() * seconds, count, job.nodes());
        long billingSeconds = ExactMath.scale(job.billing() * seconds, count, job.nodes());
        ServiceUnits coreHours = ServiceUnits.ONE.scaled(cpuSeconds, HOUR * cpusPerCore);
        if (kind.type().isPresent()) {
            NodeType type = kind.type().get();
            ServiceUnits units =
                    new ServiceUnits(type.share(job, count, type.perHour().micros())).scaled(seconds, HOUR);
            return new UsageAmounts(units, coreHours, cpuSeconds, billingSeconds, type.share(job, count, seconds), 0);
        }
        long nodeSeconds = kind.nodeCpus() == 0 ? 0 : cpuSeconds / kind.nodeCpus();
        return !kind.rated()
                ? new UsageAmounts(coreHours, coreHours, cpuSeconds, billingSeconds, nodeSeconds, 0)
                : new UsageAmounts(ServiceUnits.ZERO, coreHours, cpuSeconds, billingSeconds, nodeSeconds, cpuSeconds);
    }
}
