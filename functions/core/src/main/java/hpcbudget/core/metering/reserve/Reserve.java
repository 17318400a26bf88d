package hpcbudget.core.metering.reserve;

import hpcbudget.core.common.Money;
import java.time.Duration;
import java.util.OptionalLong;

/**
 * What Slurm may admit, so that a sum of money covers the worst that can follow.
 *
 * <p>A machine is either running a job, or booting or idling. Slurm counts the first, so a limit on minutes bounds it for good. It does not count the second,
 * so that is bounded by a cap on nodes, each of which is paid for in advance until the next cycle. The money is divided between the two.
 *
 * <p>Running jobs are set against the minutes as Slurm counts them, each as if it had its machines to itself. That is more than they can cost, but it is what
 * Slurm gives back if they end early, and other jobs may then spend it.
 *
 * @param reserved the most that the running jobs can still cost
 * @param free the money less that
 * @param minutes the counted minutes that running and new jobs may have together
 * @param minutesHeld the part that running jobs have
 * @param nodes how many may be busy at once; nothing where booting and idling cost the account nothing
 */
public record Reserve(Money reserved, Money free, Tariff tariff, long minutes, long minutesHeld, OptionalLong nodes) {
    /** Unless a waiting job needs otherwise, one part in this many of the spare money goes to more nodes. */
    static final int PARTS = 6;

    /**
     * Divides the money.
     *
     * @param unspent a budget, a fund, a member's cap or a cluster's share of one, less what has been spent of it
     * @param untilNextCycle for how long the result must hold exactly
     */
    public static Reserve of(Money unspent, Workload work, Tariff tariff, Duration untilNextCycle) {
        long held = held(work, tariff);
        Money reserved = worstCase(work, tariff);
        Money free = unspent.minus(reserved);
        if (!tariff.paysForWholeMachines()) {
            return new Reserve(reserved, free, tariff, Math.max(0, tariff.buys(unspent)), held, OptionalLong.empty());
        }
        Money spare = unspent.minus(tariff.cost(held)).minus(windingDown(work, tariff));
        long nodes = nodes(spare, work, tariff, tariff.machineFor(untilNextCycle));
        Money uncounted = tariff.machineFor(untilNextCycle)
                .times(nodes)
                .plus(tariff.machineFor(Duration.ZERO).times(Math.max(0, work.machinesUp() - nodes)));
        return new Reserve(
                reserved,
                free,
                tariff,
                Math.max(0, tariff.buys(unspent.minus(uncounted))),
                held,
                OptionalLong.of(nodes));
    }

    /** The least unspent money that covers the running jobs. */
    public static Money needed(Workload work, Tariff tariff) {
        return tariff.cost(held(work, tariff)).plus(windingDown(work, tariff));
    }

    /** The least with which a waiting job starts beside them. */
    public static Money neededFor(Workload.Job job, Workload work, Tariff tariff, Duration untilNextCycle) {
        return needed(work, tariff)
                .plus(tariff.cost(tariff.minutes(job)))
                .plus(tariff.machineFor(untilNextCycle)
                        .times(work.busyMachines() + job.resources().nodes()));
    }

    public Money unspent() {
        return free.plus(reserved);
    }

    /** What new jobs may ask for together. It is below zero if running jobs must first give some back. */
    public long minutesLeft() {
        return minutes - minutesHeld;
    }

    /**
     * The cap on nodes. More of them leave fewer minutes, and a job needs both, so the oldest waiting job that the money can pay for at all decides how few and
     * how many there may be.
     */
    private static long nodes(Money spare, Workload work, Tariff tariff, Money perNode) {
        long busy = work.busyMachines();
        long affordable = Math.max(0, spare.micros() / perNode.micros());
        long usual = Math.min(affordable, busy + Math.max(1, (affordable - busy) / PARTS));
        for (Workload.Job job : work.waiting()) {
            long most = spare.minus(tariff.cost(tariff.minutes(job))).micros() / perNode.micros();
            if (most >= job.resources().nodes()) {
                return Math.min(most, Math.max(usual, busy + job.resources().nodes()));
            }
        }
        return usual;
    }

    static Money worstCase(Workload work, Tariff tariff) {
        return work.worstCase(
                tariff.paysForWholeMachines() ? tariff.margins().idle().toMinutes() : 0);
    }

    static long held(Workload work, Tariff tariff) {
        return work.running().stream().mapToLong(tariff::minutes).reduce(0, Math::addExact);
    }

    private static Money windingDown(Workload work, Tariff tariff) {
        return tariff.machineFor(Duration.ZERO).times(work.machinesUp());
    }
}
