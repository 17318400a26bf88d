package hpcbudget.core.policy;

import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Node;
import hpcbudget.core.cluster.Partition;
import hpcbudget.core.cluster.Platform;
import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.Group;
import hpcbudget.core.metering.job.DailyUsage;
import hpcbudget.core.metering.rate.NodeType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns what a group has left into a limit: Slurm's own counter plus what remains. Setting it afresh in each cycle
 * keeps it right while fair-share decay wears the counter down.
 */
public final class MinuteLimits {
    /**
     * How a group's use is counted in Slurm.
     *
     * @param billingPerUnit in millionths; 0 if billing does not follow the rates, so that CPUs are counted
     * @param dearestCpuHour of the nodes that it can reach
     * @param even whether a CPU costs the same on all of them
     */
    private record TresConversion(
            long billingPerUnit, ServiceUnits dearestCpuHour, boolean even, List<String> unbounded) {}

    private static final long MILLION = 1_000_000;
    private static final int RECENT_DAYS = 28;

    /** A limit is rewritten once it is off by one part in this many of what remains. */
    private static final int PARTS = 200;

    private final PolicyInputs inputs;
    private final ClusterSnapshot cluster;
    private final DailyUsage usage;
    private final DateRange recent;
    private final ServiceUnits coreHourPerCpu;
    private final Set<String> withEndlessJobs;
    private final Map<List<Partition>, TresConversion> conversions = new HashMap<>();
    private final @Nullable TresConversion forEveryone;

    private MinuteLimits(PolicyInputs inputs, ClusterSnapshot cluster, DailyUsage usage, int cpusPerCore) {
        this.inputs = inputs;
        this.cluster = cluster;
        this.usage = usage;
        this.recent = new DateRange(inputs.today().minusDays(RECENT_DAYS), inputs.today());
        this.coreHourPerCpu = ServiceUnits.ONE.scaled(1, cpusPerCore);
        this.withEndlessJobs = cluster.queue().stream()
                .filter(job -> !job.pending() && job.minutesLeft().isEmpty())
                .map(QueuedJob::account)
                .collect(toSet());
        boolean open = cluster.partitions().stream()
                .allMatch(partition -> partition.allowAccounts().isEmpty()
                        && partition.denyAccounts().isEmpty());
        this.forEveryone = open ? conversion(cluster.partitions()) : null;
    }

    /** Nothing if a fact that they need is missing. */
    public static Optional<MinuteLimits> of(PolicyInputs inputs) {
        return inputs.cpusPerCore().isEmpty()
                ? Optional.empty()
                : inputs.cluster()
                        .flatMap(cluster -> inputs.usage()
                                .map(usage -> new MinuteLimits(
                                        inputs,
                                        cluster,
                                        usage,
                                        inputs.cpusPerCore().getAsInt())));
    }

    /** Where a limit on minutes would kill jobs or count nothing, the group is stopped by CPUs once nothing is left. */
    public void propose(Group group, ServiceUnits balance, LimitSource source, PolicyResult result) {
        TresConversion conversion = conversion(group);
        // Use that has no rate yet is in Slurm's counter but not in the balance. Unless it is set aside, each cycle
        // gives it back.
        ServiceUnits remaining = balance.minus(
                conversion.dearestCpuHour().scaled(usage.unpricedCpuSeconds(group.account(), recent), 3600));
        Optional<Problem> obstacle = obstacle(group);
        if (obstacle.isPresent()) {
            result.problems().add(obstacle.get());
            if (remaining.micros() <= 0) {
                result.proposals().add(Proposal.of(group, SlurmField.ACCOUNT_CPUS, SlurmValue.of(0), source));
            }
            return;
        }
        SlurmField field =
                conversion.billingPerUnit() > 0 ? SlurmField.ACCOUNT_BILLING_MINUTES : SlurmField.ACCOUNT_CPU_MINUTES;
        long minutes = remaining.micros() <= 0 ? 0 : minutes(group, remaining, conversion);
        long counted = cluster.account(group.account().name())
                .map(account -> account.counted(field))
                .orElse(0L);
        result.proposals()
                .add(Proposal.of(
                                group, field, SlurmValue.of(minutes == 0 ? 0 : Math.addExact(counted, minutes)), source)
                        .withSlack(minutes / PARTS));
        conversion.unbounded().forEach(partition -> result.problems().add(noDefaultTime(partition)));
    }

    public Platform platform() {
        return cluster.config().platform();
    }

    /** Whether Slurm itself would stop the group from spending more by moving to dearer nodes. */
    public boolean protects(Group group) {
        return obstacle(group).isEmpty()
                && (conversion(group).billingPerUnit() > 0 || conversion(group).even());
    }

    private long minutes(Group group, ServiceUnits remaining, TresConversion conversion) {
        if (conversion.billingPerUnit() > 0) {
            return ExactMath.scale(remaining.micros(), conversion.billingPerUnit() * 60, MILLION * MILLION);
        }
        long units =
                conversion.even() ? 0 : usage.units(group.account(), recent).micros();
        if (units <= 0) {
            return ExactMath.scale(
                    remaining.micros(),
                    60,
                    Math.max(1, conversion.dearestCpuHour().micros()));
        }
        return atRecentMix(remaining.micros(), usage, group, recent);
    }

    private TresConversion conversion(Group group) {
        return forEveryone != null
                ? forEveryone
                : conversions.computeIfAbsent(
                        cluster.partitionsFor(group.account().name()), this::conversion);
    }

    private TresConversion conversion(List<Partition> partitions) {
        List<NodeType> types = partitions.stream()
                .flatMap(partition -> types(partition).stream())
                .toList();
        SortedSet<ServiceUnits> perCpu = types.stream()
                .map(type -> type.perHour().scaled(1, type.cpus()))
                .collect(toCollection(TreeSet::new));
        boolean sameMachines = cluster.nodes().stream()
                        .filter(node -> partitions.stream()
                                .anyMatch(partition -> node.partitions().contains(partition.name())))
                        .map(node -> node.instanceType().map(type -> type.substring(0, type.indexOf('.'))))
                        .distinct()
                        .count()
                <= 1;
        boolean even = inputs.rates().isEmpty(inputs.today())
                ? sameMachines
                : perCpu.size() <= 1
                        && types.stream()
                                .allMatch(type -> type.memoryMb() == 0 && type.gpus() == 0 && !type.wholeNode());
        return new TresConversion(
                BillingWeights.perUnit(cluster, partitions, this::types)
                        .map(ratio -> ratio.movePointRight(6).longValue())
                        .orElse(0L),
                perCpu.isEmpty() ? coreHourPerCpu : perCpu.last(),
                even,
                partitions.stream()
                        .filter(partition -> !partition.boundsTime())
                        .map(Partition::name)
                        .toList());
    }

    private Set<NodeType> types(Partition partition) {
        if (inputs.rates().isEmpty(inputs.today())) {
            return Set.of();
        }
        List<String> names = cluster.nodes().stream()
                .filter(node -> node.partitions().contains(partition.name()))
                .map(Node::name)
                .toList();
        return (names.isEmpty() ? Stream.of("") : names.stream())
                .flatMap(name -> inputs.rates().find(inputs.today(), partition.name(), name).stream())
                .collect(toSet());
    }

    private Optional<Problem> obstacle(Group group) {
        String fallback =
                " Until then a group is stopped only once its balance is gone, and the jobs that it has running can overdraw it.";
        if (!cluster.config().safe()) {
            return Optional.of(Problem.warning(
                            "minutes/safe",
                            "Balances cannot be enforced in advance",
                            "Without safe in AccountingStorageEnforce, a limit on minutes would kill running jobs, so none is set."
                                    + fallback)
                    .withFix(platform().slurmSettings(SlurmConfig.ENFORCE_ALL)));
        }
        if (!cluster.config().has(SlurmConfig.Feature.MULTIFACTOR)) {
            return Optional.of(Problem.warning(
                            "minutes/multifactor",
                            "Balances cannot be enforced in advance",
                            "Slurm counts minutes only with multifactor priority." + fallback)
                    .withFix(platform().slurmSettings("PriorityType: priority/multifactor")));
        }
        return withEndlessJobs.contains(group.account().name())
                ? Optional.of(Problem.warning(
                        "minutes/endless/" + group.account(),
                        group.name() + " has a job with no time limit",
                        "Under a limit on minutes, that job would block all of the account's others. Give it a time limit with scontrol."
                                + fallback))
                : Optional.empty();
    }

    private Problem noDefaultTime(String partition) {
        return Problem.warning(
                        "minutes/default-time/" + partition,
                        "Partition " + partition + " has no default time limit",
                        "Under a balance, a job there that states no time limit waits for ever. A default does not cap what a job may ask for.")
                .withFix(platform().partitionSetting(List.of(partition), "DefaultTime: \"1-00:00:00\""));
    }

    /** The CPU minutes that a balance buys at the group's recent mix of nodes, or else on the dearest. It needs no cluster. */
    public static long cpuMinutes(PolicyInputs inputs, Group group, ServiceUnits balance) {
        DateRange recent = new DateRange(inputs.today().minusDays(RECENT_DAYS), inputs.today());
        long left = Math.max(0, balance.micros());
        Optional<DailyUsage> used = inputs.usage()
                .filter(usage -> usage.units(group.account(), recent).micros() > 0);
        ServiceUnits dearest = inputs.rates().inForce(inputs.today()).stream()
                .map(type -> type.perHour().scaled(1, type.cpus()))
                .max(naturalOrder())
                .orElse(ServiceUnits.ONE.scaled(1, inputs.cpusPerCore().orElse(1)));
        return used.map(usage -> atRecentMix(left, usage, group, recent))
                .orElse(ExactMath.scale(left, 60, Math.max(1, dearest.micros())));
    }

    private static long atRecentMix(long microUnits, DailyUsage usage, Group group, DateRange recent) {
        return ExactMath.scale(
                        microUnits,
                        usage.cpuSeconds(group.account(), recent) - usage.unpricedCpuSeconds(group.account(), recent),
                        usage.units(group.account(), recent).micros())
                / 60;
    }
}
