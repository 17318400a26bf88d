package hpcbudget.core.report.status;

import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.Tres;
import hpcbudget.core.metering.rate.Resources;
import java.math.BigDecimal;
import java.util.Map;
import java.util.OptionalLong;

/**
 * What Slurm counts a job as.
 *
 * @param name as {@code squeue} prints it, or empty if it has yet to be submitted
 * @param qos empty for its account's default
 * @param minutes its time limit, if it has one
 */
public record JobDemand(String name, String user, String qos, Resources resources, OptionalLong minutes) {
    /** So large that no limit on minutes admits it, and so small that many can be added up. */
    private static final long ENDLESS = Long.MAX_VALUE >> 20;

    static JobDemand of(QueuedJob job) {
        return new JobDemand(
                job.name(),
                job.user(),
                job.qos(),
                new Resources(job.cpus(), 0, job.gpus(), job.nodes(), job.billing()),
                job.minutesLeft());
    }

    JobDemand in(String otherQos) {
        return new JobDemand(name, user, otherQos, resources, minutes);
    }

    JobDemand with(Resources other) {
        return new JobDemand(name, user, qos, other, minutes);
    }

    /** With the largest of its weighted resources as its billing. A partition that has no weights bills its CPUs. */
    JobDemand billedBy(Map<String, BigDecimal> weights) {
        long billing = weights.entrySet().stream()
                .filter(weight -> !weight.getKey().equals("billing"))
                .mapToLong(weight -> weight.getValue()
                        .multiply(BigDecimal.valueOf(amount(weight.getKey())))
                        .longValue())
                .max()
                .orElse(resources.cpus());
        return with(new Resources(
                resources.cpus(),
                resources.memoryMb(),
                resources.gpus(),
                resources.nodes(),
                Math.max(billing, name.isEmpty() ? 0 : resources.billing())));
    }

    long weight(String resource, boolean forItsTime) {
        // A job that gives no time limit is given MaxWall as its own.
        long amount = resource.equals(Room.WALL) ? minutes.orElse(0) : amount(resource);
        if (!forItsTime || amount == 0) {
            return amount;
        }
        return minutes.isEmpty() || minutes.getAsLong() > ENDLESS / amount ? ENDLESS : amount * minutes.getAsLong();
    }

    private long amount(String resource) {
        return switch (resource) {
            case "cpu" -> resources.cpus();
            case "mem" -> resources.memoryMb();
            case "node" -> resources.nodes();
            case "billing" -> resources.billing();
            case Tres.GPU -> resources.gpus();
            default -> 0;
        };
    }
}
