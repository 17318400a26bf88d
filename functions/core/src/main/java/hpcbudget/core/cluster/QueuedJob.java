package hpcbudget.core.cluster;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;

/**
 * A job that is waiting or running.
 *
 * @param submit with the id, this tells it from a later job that is given the same id
 * @param since when it started, or if it waits, when it could first have started
 * @param minutesLeft until its time limit, if it has one
 * @param billing Slurm's weighted figure for it
 */
public record QueuedJob(
        long id,
        Instant submit,
        String account,
        String user,
        String qos,
        boolean pending,
        Instant since,
        OptionalLong minutesLeft,
        long cpus,
        long billing,
        long nodes,
        List<String> partitions,
        String reason) {
    /** Whether it is waiting only for resources or limits, so that it would run if it could. */
    public boolean eligible() {
        return pending && !reason.matches("(JobHeld|Dependency|BeginTime).*");
    }
    /** What it holds of a limit, or would hold. */
    public long weight(SlurmField limit) {
        long amount = switch (limit.resource()) {
            case "billing" -> billing;
            case "node" -> nodes;
            default -> cpus;
        };
        return limit.isMinutes()
                ? amount * minutesLeft.orElse(Duration.ofDays(365).toMinutes())
                : amount;
    }
}
