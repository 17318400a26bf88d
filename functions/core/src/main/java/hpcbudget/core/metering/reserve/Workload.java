package hpcbudget.core.metering.reserve;

import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.partitioningBy;

import hpcbudget.core.common.Money;
import hpcbudget.core.metering.rate.Resources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;

/**
 * The jobs that one sum of money answers for.
 *
 * @param waiting those that would start if they could, the oldest first
 * @param machines how many are up for it, idle ones included
 */
public record Workload(List<Job> running, List<Job> waiting, long machines) {

    /**
     * A job, as far as it bears on cost.
     *
     * @param timeLimit in minutes
     * @param minutesLeft until then
     * @param machines those that it runs on; none while it waits
     */
    public record Job(
            String account, String user, Resources resources, long timeLimit, long minutesLeft, List<Share> machines) {}

    /**
     * A job's part of one machine.
     *
     * @param node empty if it is not known, so that the machine is taken to be the job's alone
     * @param perHour what the job would pay for it
     */
    public record Share(String node, Money perHour) {}

    /** Only some of the jobs, such as one user's. */
    public Workload only(Predicate<Job> test) {
        return new Workload(
                running.stream().filter(test).toList(),
                waiting.stream().filter(test).toList(),
                0);
    }

    /** The machines that have jobs on them. */
    public long busyMachines() {
        Map<Boolean, List<String>> byUnknown = running.stream()
                .flatMap(job -> job.machines().stream())
                .map(Share::node)
                .collect(partitioningBy(String::isEmpty));
        return (long) byUnknown.getOrDefault(true, List.of()).size()
                + Set.copyOf(byUnknown.getOrDefault(false, List.of())).size();
    }

    long machinesUp() {
        return Math.max(machines, busyMachines());
    }

    /** What the running jobs cost if each runs to its time limit. A machine that several share is paid for once. */
    Money worstCase(long idleMinutes) {
        Money alone = Money.ZERO;
        Map<String, Money> shared = new HashMap<>();
        for (Job job : running) {
            for (Share share : job.machines()) {
                Money cost = share.perHour().scaled(job.minutesLeft() + idleMinutes, 60);
                if (share.node().isEmpty()) {
                    alone = alone.plus(cost);
                } else {
                    shared.merge(share.node(), cost, BinaryOperator.maxBy(naturalOrder()));
                }
            }
        }
        return alone.plus(Money.sum(shared.values().stream()));
    }
}
