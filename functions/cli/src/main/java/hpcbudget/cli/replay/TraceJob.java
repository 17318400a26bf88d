package hpcbudget.cli.replay;

import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.policy.BillingWeights;

/**
 * A job to replay. Times are seconds.
 *
 * @param timeLimit the larger of what it asked for and what it ran
 * @param perHour its charge, spread over its run time
 * @param weightedPerHour what Slurm's weights make of it, which know no slices, factors or minimums
 */
public record TraceJob(
        long submit, long runTime, long timeLimit, long cpus, ServiceUnits perHour, ServiceUnits weightedPerHour) {
    public TraceJob {
        timeLimit = Math.max(timeLimit, runTime);
    }

    /** A job that Slurm counts as it is charged. */
    public TraceJob(long submit, long runTime, long timeLimit, long cpus, ServiceUnits perHour) {
        this(submit, runTime, timeLimit, cpus, perHour, perHour);
    }

    /** As Slurm would count it with the weights that {@code rates suggest} prints. */
    long billing() {
        return weightedPerHour
                .scaled(BillingWeights.PER_UNIT, ServiceUnits.ONE.micros())
                .micros();
    }

    public ServiceUnits units() {
        return perHour.scaled(runTime, 3600);
    }

    /** With a unit for each core-hour, whatever the rates say. */
    TraceJob byTheCore() {
        return new TraceJob(submit, runTime, timeLimit, cpus, ServiceUnits.of(cpus));
    }
}
