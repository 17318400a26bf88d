package hpcbudget.core.policy;

import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;

import hpcbudget.core.cluster.Association;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Fix;
import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.Remedy;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.Group;
import hpcbudget.core.metering.job.DailyUsage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Turns what a group has left into a limit: Slurm's own counter plus what remains. Setting it afresh in each cycle keeps it right while fair-share decay wears the counter down. */
public final class MinuteLimits {
    private static final long MILLION = 1_000_000;

    /** A limit is rewritten once it is off by one part in this many of what remains. */
    private static final int PARTS = 200;

    private final ClusterSnapshot cluster;
    private final DailyUsage usage;

    private final Optional<Money> usdPerUnit;
    private final RecentUse recent;
    private final ServiceUnits coreHourPerCpu;
    private final BalanceGaps gaps;
    private final Map<String, List<String>> waitingForEver;

    private MinuteLimits(PolicyInputs inputs, ClusterSnapshot cluster, DailyUsage usage, int cpusPerCore) {
        this.cluster = cluster;
        this.usage = usage;
        this.usdPerUnit = inputs.slurm().usdPerUnit();
        this.recent = RecentUse.of(inputs);
        this.coreHourPerCpu = ServiceUnits.ONE.scaled(1, cpusPerCore);
        this.gaps = new BalanceGaps(inputs, cluster);
        this.waitingForEver = cluster.queue().stream()
                .filter(job -> job.pending() && job.minutesLeft().isEmpty())
                .collect(groupingBy(QueuedJob::account, mapping(QueuedJob::name, Collectors.toList())));
    }

    /** Nothing if a fact that they need is missing. */
    public static Optional<MinuteLimits> of(PolicyInputs inputs) {
        if (inputs.cluster().isEmpty()
                || inputs.usage().isEmpty()
                || inputs.cpusPerCore().isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new MinuteLimits(
                inputs,
                inputs.cluster().get(),
                inputs.usage().get(),
                inputs.cpusPerCore().getAsInt()));
    }

    /** Limits a group's own account, and says what would make its jobs wait for ever. */
    public void propose(Group group, ServiceUnits balance, LimitSource source, PolicyResult result) {
        result.proposals().addAll(limits(group, Association.of(group.account()), balance, source));
        result.problems().addAll(problems(group));
    }

    /** Where a limit on minutes would kill jobs or count nothing, the association is stopped by CPUs once nothing is left. */
    public List<Proposal> limits(Group group, Association on, ServiceUnits balance, LimitSource source) {
        TresConversion conversion = gaps.conversion(group);
        ServiceUnits dearestCpuHour = conversion.cpuHours().max(naturalOrder()).orElse(coreHourPerCpu);
        // Use that has no rate yet is in Slurm's counter but not in the balance. Unless it is set aside, each cycle
        // gives it back.
        ServiceUnits remaining = on.isUser()
                ? balance
                : balance.minus(dearestCpuHour.scaled(usage.unpricedCpuSeconds(group.account(), recent.days()), 3600));
        if (gaps.obstacle(group).isPresent()) {
            return remaining.micros() > 0
                    ? List.of()
                    : List.of(Proposal.of(group, on.target(SlurmField.ACCOUNT_CPUS), SlurmValue.of(0), source));
        }
        long micros = Math.max(0, gaps.margin(group).within(remaining).micros());
        List<Proposal> limits = new ArrayList<>();
        if (conversion.billingPerUnit().isPresent()) {
            long microsOfBilling =
                    conversion.billingPerUnit().get().movePointRight(6).longValue();
            long minutes = ExactMath.scale(micros, microsOfBilling * 60, MILLION * MILLION);
            limits.add(limit(group, on.target(SlurmField.ACCOUNT_BILLING_MINUTES), minutes, source));
        } else {
            Optional<Long> atMix = conversion.even() ? Optional.empty() : recent.cpuMinutes(group.account(), micros);
            long minutes = atMix.orElseGet(() -> minutesAt(dearestCpuHour, micros));
            limits.add(limit(group, on.target(SlurmField.ACCOUNT_CPU_MINUTES), minutes, source));
        }
        conversion
                .dearestGpuHour()
                .ifPresent(price -> limits.add(
                        limit(group, on.target(SlurmField.ACCOUNT_GPU_MINUTES), gpuMinutes(micros, price), source)));
        return limits;
    }

    /** Under a limit on minutes, a job with no time limit never starts. */
    public List<Problem> problems(Group group) {
        if (gaps.obstacle(group).isPresent()) {
            return List.of();
        }
        List<Problem> problems = new ArrayList<>();
        gaps.conversion(group).rates().keySet().stream()
                .filter(partition -> !partition.boundsTime())
                .forEach(partition -> problems.add(noDefaultTime(partition.name())));
        List<String> waiting = waitingForEver.get(group.account().name());
        if (waiting != null && group.enforced()) {
            problems.add(noTimeLimit(group, waiting));
        }
        return problems;
    }

    /** A limit that has been reached holds jobs without GPUs too, so a balance is always worth a minute. */
    private static long gpuMinutes(long micros, ServiceUnits gpuHour) {
        return Math.max(Long.signum(micros), minutesAt(gpuHour, micros));
    }

    private static long minutesAt(ServiceUnits perHour, long micros) {
        return ExactMath.scale(micros, 60, Math.max(1, perHour.micros()));
    }

    /** At a group's price, or at the cluster's own if it has no bill to learn one from. */
    public ServiceUnits buys(Money money, UnitPrice price) {
        return usdPerUnit.map(own -> new UnitPrice(own, false)).orElse(price).buys(money);
    }

    private Proposal limit(Group group, SlurmTarget target, long minutes, LimitSource source) {
        return Proposal.of(
                        group,
                        target,
                        SlurmValue.of(minutes == 0 ? 0 : Math.addExact(cluster.counted(target), minutes)),
                        source)
                .withSlack(minutes / PARTS);
    }

    private Problem noDefaultTime(String partition) {
        return Problem.warning(
                        "minutes/default-time/" + partition,
                        "Partition " + partition + " has no default time limit",
                        "Under a balance, a job there that states no time limit waits for ever.")
                .withFix(cluster.config()
                        .describe(Fix.of(Remedy.DEFAULT_TIME).partition(partition, "DefaultTime", "1-00:00:00")));
    }

    private static Problem noTimeLimit(Group group, List<String> jobs) {
        return Problem.warning(
                "minutes/endless/" + group.account() + "/waiting",
                group.name() + " has jobs that wait for want of a time limit",
                "Slurm holds each against the balance as if it would run for a year: " + Text.list(jobs)
                        + ". Their users can give them one, with scontrol update job=JOB TimeLimit=D-HH:MM:SS.");
    }

    /** The CPU minutes that a balance buys at the group's recent mix of nodes, or else on the dearest. It needs no cluster. */
    static long cpuMinutes(PolicyInputs inputs, Group group, ServiceUnits balance) {
        long left = Math.max(0, balance.micros());
        ServiceUnits dearest = inputs.rates().inForce(inputs.today()).stream()
                .map(type -> type.perHour().scaled(1, type.cpus()))
                .max(naturalOrder())
                .orElse(ServiceUnits.ONE.scaled(1, inputs.cpusPerCore().orElse(1)));
        return RecentUse.of(inputs).cpuMinutes(group.account(), left).orElseGet(() -> minutesAt(dearest, left));
    }
}
