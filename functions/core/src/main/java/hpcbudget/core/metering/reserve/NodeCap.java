package hpcbudget.core.metering.reserve;

import hpcbudget.core.common.Money;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A bound for an account whose jobs share machines. Slurm counts each such job as a machine of its own, so a limit on minutes lets only a fraction of the money
 * be used at a time. This counts no minutes: it allows so few nodes that the money keeps all of them up until its last day, and for one longest job after that.
 * It covers booting and idling too, and needs no further cycle.
 *
 * @param nodes how many may be busy at once
 * @param maxWallMinutes the longest time limit
 */
public record NodeCap(long nodes, long maxWallMinutes) {
    /**
     * Nothing unless jobs that share machines take most of the reserve's minutes, and the cap has room for every running job and for the oldest that waits.
     *
     * @param rest the time for which the money is to last
     */
    static Optional<NodeCap> insteadOf(Reserve reserve, Workload work, Duration rest) {
        Tariff tariff = reserve.tariff();
        long busy = work.busyMachines();
        long counted = work.running().stream()
                .mapToLong(job -> job.resources().nodes())
                .sum();
        long asked = work.running().stream()
                .mapToLong(job -> job.resources().nodes() * job.timeLimit())
                .sum();
        if (tariff.counter() != Tariff.Counter.NODES
                || !tariff.paysForWholeMachines()
                || counted <= busy
                || 2 * asked <= reserve.minutes()) {
            return Optional.empty();
        }
        Optional<Workload.Job> next = work.waiting().stream()
                .filter(job -> tariff.minutes(job) <= reserve.minutes())
                .findFirst();
        long wall = Stream.concat(work.running().stream(), next.stream())
                .mapToLong(Workload.Job::timeLimit)
                .max()
                .orElseThrow();
        Money money = reserve.unspent().minus(tariff.machineFor(Duration.ZERO).times(work.machinesUp()));
        long nodes = money.micros() / tariff.machineFor(rest.plusMinutes(wall)).micros();
        return nodes >= Math.max(busy, next.map(job -> job.resources().nodes()).orElse(0L))
                ? Optional.of(new NodeCap(nodes, wall))
                : Optional.empty();
    }
}
