package hpcbudget.core.policy;

import static java.util.Comparator.naturalOrder;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Fix;
import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.Remedy;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.cluster.check.EnforcementCheck;
import hpcbudget.core.cluster.check.Gap;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.Group;
import hpcbudget.core.metering.rate.NodeType;
import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Where Slurm would let a group start more than its balance pays for. */
public final class BalanceGaps {
    /** The key of the problem that says that a paced group's jobs are not counted by price. */
    public static final String UNPROTECTED = "paced/unprotected";

    private static final String OVERDRAFT =
            "A group is stopped only once its balance is gone, and the jobs that it has running by then can overdraw it.";

    private final PolicyInputs inputs;
    private final SlurmConfig config;
    private final ClusterSnapshot cluster;
    private final Function<Group, TresConversion> conversions;
    private final String weights;
    private final ChargingRuleCheck rules;
    /** By their account and each above it. */
    private final Map<String, List<QueuedJob>> endless;

    public BalanceGaps(PolicyInputs inputs, ClusterSnapshot cluster) {
        this.inputs = inputs;
        this.config = cluster.config();
        this.cluster = cluster;
        this.weights = matchingWeights(inputs, cluster);
        this.conversions = TresConversion.byGroup(inputs, cluster);
        this.rules = new ChargingRuleCheck(cluster, conversions);
        this.endless = cluster.jobsUnderEachAccount(
                job -> !job.pending() && job.minutesLeft().isEmpty());
    }

    /** For a balance in service units. */
    public List<Gap> inUnits(Group group) {
        return gaps(
                group,
                Problem.warning(
                        "minutes/weights",
                        "Slurm does not count jobs by their price",
                        "A balance needs TRESBillingWeights that match the rates on every partition. Without them, the limit counts CPUs at what the group's recent jobs cost."));
    }

    /** For a balance in money, which a dearer machine uses up faster even where no rate says so. */
    public List<Gap> inMoney(Group group) {
        Problem cause = Problem.warning(
                UNPROTECTED,
                "Paced groups are not protected against a move to dearer nodes",
                "To count jobs in proportion to price, Slurm needs TRESBillingWeights that match the rates on every partition; `hpcbudget rates suggest` drafts both.");
        TresConversion conversion = conversion(group);
        return conversion.types().findAny().isPresent() || conversion.sameMachines()
                ? gaps(group, cause)
                : Stream.concat(
                                gaps(group, cause).stream(),
                                Stream.of(
                                        Gap.overspend(
                                                group,
                                                cause.withFix("hpcbudget rates suggest"),
                                                "With no rates, a core of the dearest machine counts the same as one of the cheapest.")))
                        .toList();
    }

    TresConversion conversion(Group group) {
        return conversions.apply(group);
    }

    ChargeMargin margin(Group group) {
        return rules.margin(group);
    }

    /** What keeps a limit on minutes from being set at all. */
    Optional<Problem> obstacle(Group group) {
        if (!config.safe()) {
            return Optional.of(Problem.warning(
                            "minutes/safe",
                            "Balances cannot be enforced in advance",
                            "Without safe in AccountingStorageEnforce, a limit on minutes would kill running jobs, so none is set.")
                    .withFix(config.describe(
                            config.enforcesLimits()
                                    ? config.enforcing(Fix.of(Remedy.ADMIT_IN_ADVANCE), "safe")
                                    : EnforcementCheck.fix(cluster))));
        }
        if (!config.has(SlurmConfig.Feature.MULTIFACTOR)) {
            return Optional.of(Problem.warning(
                            "minutes/multifactor",
                            "Balances cannot be enforced in advance",
                            "Slurm counts minutes only with multifactor priority.")
                    .withFix(config.describe(config.multifactor(Fix.of(Remedy.COUNT_MINUTES)))));
        }
        return Optional.ofNullable(endless.get(group.account().name())).map(jobs -> endlessJobs(group, jobs));
    }

    private Problem endlessJobs(Group group, List<QueuedJob> jobs) {
        Fix fix = Fix.of(Remedy.BOUND_JOB);
        for (QueuedJob job : jobs) {
            long days = Math.max(0, ChronoUnit.DAYS.between(DateRange.dayOf(job.since()), inputs.today()));
            fix = fix.command(
                    "scontrol update job=" + Text.shellWord(job.name()) + " TimeLimit=" + (days + 2) + "-00:00:00");
        }
        return Problem.warning(
                        "minutes/endless/" + group.account(),
                        group.name() + " has a job with no time limit",
                        "Under a limit on minutes, that job would block all of the account's others, so none is set while it runs.")
                .withFix(config.describe(fix));
    }

    private List<Gap> gaps(Group group, Problem unweighted) {
        TresConversion conversion = conversion(group);
        Optional<Gap> miscounted = conversion.billingPerUnit().isPresent()
                ? sharedNodes(group, conversion)
                : countedByCpus(group, conversion, unweighted);
        return Stream.of(
                        obstacle(group).map(cause -> Gap.bypass(group, cause, OVERDRAFT)),
                        miscounted,
                        rules.minimums(group))
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<Gap> sharedNodes(Group group, TresConversion conversion) {
        BigDecimal perUnit = conversion.billingPerUnit().orElseThrow();
        return conversion.rates().entrySet().stream()
                .flatMap(each -> each.getValue().stream()
                        .filter(type ->
                                type.wholeNode() && !BillingWeights.billsWholeNode(each.getKey(), type, perUnit)))
                .map(NodeType::cpus)
                .max(naturalOrder())
                .filter(cpus -> cpus > 1)
                .map(cpus -> Gap.overspend(
                        group,
                        Problem.warning(
                                        "minutes/whole-node",
                                        "Slurm does not count whole nodes",
                                        "A rate with wholeNode charges a job for all of its nodes, and Slurm counts only what it asks for unless the partition has a weight for Node.")
                                .withFix(weights),
                        upTo(cpus)));
    }

    /** A CPU is never counted at less than the cheapest costs. A limit on GPUs adds one more balance, at most. */
    private Optional<Gap> countedByCpus(Group group, TresConversion conversion, Problem cause) {
        boolean gpusLimited = conversion.dearestGpuHour().isPresent();
        long cheapest =
                conversion.cpuHours().mapToLong(ServiceUnits::micros).min().orElse(0);
        long dearest = conversion.rates().entrySet().stream()
                .flatMap(each -> each.getValue().stream().map(type -> {
                    boolean oneCpuTakesAll = !each.getKey().exclusive()
                            && (type.wholeNode() || type.memoryMb() > 0 || (type.gpus() > 0 && !gpusLimited));
                    return type.perHour().scaled(1, oneCpuTakesAll ? 1 : type.cpus());
                }))
                .mapToLong(ServiceUnits::micros)
                .max()
                .orElse(0);
        if (dearest == cheapest && !gpusLimited) {
            return Optional.empty();
        }
        return Optional.of(Gap.overspend(
                group,
                cause.withFix(weights),
                cheapest == 0
                        ? "After a time on free nodes, it can start any amount of work on the others."
                        : upTo(ExactMath.ceilDiv(dearest, cheapest) + (gpusLimited ? 1 : 0))));
    }

    private static String upTo(long times) {
        return "At worst, a group can start work that costs " + times + " times what it has left.";
    }

    /** Weights count only if every partition has them, and a partition with no rate can have none. */
    private static String matchingWeights(PolicyInputs inputs, ClusterSnapshot cluster) {
        Map<String, String> weights = new TreeMap<>();
        cluster.partitions()
                .forEach(partition ->
                        weights.put(partition.name(), BillingWeights.matching(inputs.nodeTypes(cluster, partition))));
        return weights.containsValue("")
                ? "hpcbudget rates suggest"
                : cluster.config()
                        .describe(BillingWeights.fix(
                                cluster.config(), weights, inputs.rates().combineForSlurm()));
    }
}
