package hpcbudget.core.cluster;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;

/**
 * A job that is waiting or running.
 *
 * @param name as {@code squeue} prints it, such as {@code 18_4}, or {@code 18_[5-9]} for tasks that wait together
 * @param submit with the id, this tells it from a later job that is given the same id
 * @param since when it started, or if it waits, when it could first have started
 * @param minutesLeft until its time limit, if it has one
 * @param billing Slurm's weighted figure for it
 * @param exclusive whether it asked for whole nodes, which its figures do not show while it waits
 */
public record QueuedJob(
        long id,
        String name,
        Instant submit,
        String account,
        String user,
        String qos,
        boolean pending,
        Instant since,
        OptionalLong minutesLeft,
        long cpus,
        long gpus,
        long billing,
        long nodes,
        boolean exclusive,
        List<String> partitions,
        String reason) {
    /** What Slurm takes for a job that has no time limit. */
    public static final long ENDLESS_MINUTES = Duration.ofDays(365).toMinutes();

    /** From Slurm 24.11, a waiting job may name several, and runs in the first that admits it. */
    public List<String> allQos() {
        return List.of(qos.split(",", -1));
    }

    /** Whether it is waiting only for resources or limits, so that it would run if it could. */
    public boolean eligible() {
        return pending && !reason.matches("(JobHeld|Dependency|BeginTime).*");
    }
    /** What it holds of a limit, or would hold. */
    public long weight(SlurmField limit) {
        long amount = switch (limit.resource()) {
            case "billing" -> billing;
            case "node" -> nodes;
            case Tres.GPU -> gpus;
            default -> cpus;
        };
        return limit.isMinutes() ? amount * minutesLeft.orElse(ENDLESS_MINUTES) : amount;
    }
}
