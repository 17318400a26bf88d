package hpcbudget.core.metering.reserve;

import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.Money;
import hpcbudget.core.metering.machine.MeterRules;
import hpcbudget.core.metering.rate.Resources;
import java.time.Duration;

/**
 * How the minutes that Slurm counts bound what machines cost, on the partitions that an account can reach.
 *
 * @param perCountedHour the most that an hour on the counter can cost
 * @param dearestMachine for an hour; zero where booting and idling are not the account's to pay
 */
public record Tariff(Counter counter, Money perCountedHour, Money dearestMachine, MeterRules.Margins margins) {
    /** What Slurm is to count the minutes of. */
    public enum Counter {
        NODES(SlurmField.ACCOUNT_NODE_MINUTES),
        BILLING(SlurmField.ACCOUNT_BILLING_MINUTES),
        CPUS(SlurmField.ACCOUNT_CPU_MINUTES);

        private final SlurmField field;

        Counter(SlurmField field) {
            this.field = field;
        }

        public SlurmField field() {
            return field;
        }

        /** How fast a job runs the counter up. */
        public long of(Resources job) {
            return switch (this) {
                case NODES -> job.nodes();
                case BILLING -> job.billing();
                case CPUS -> job.cpus();
            };
        }
    }

    /** Whether the account pays for booting and idling, which only a cap on nodes can bound. */
    public boolean paysForWholeMachines() {
        return !dearestMachine.isZero();
    }

    /** The counted minutes that Slurm sets aside for a job. */
    long minutes(Workload.Job job) {
        return Math.multiplyExact(counter.of(job.resources()), job.minutesLeft());
    }

    /** Rounded up. */
    public Money cost(long countedMinutes) {
        return perCountedHour.scaledRoundingUp(countedMinutes, 60);
    }

    long buys(Money money) {
        return ExactMath.scale(money.micros(), 60, Math.max(1, perCountedHour.micros()));
    }

    /** What a machine costs that boots, stays up for so long, and then idles; rounded up. */
    Money machineFor(Duration time) {
        return dearestMachine.scaledRoundingUp(
                time.plus(margins.boot()).plus(margins.idle()).toSeconds(), 3600);
    }
}
