package hpcbudget.core.cluster;

import java.math.BigDecimal;
import java.util.Optional;

/**
 * A quality of service.
 *
 * @param perAccount its {@code MaxTRESPerAccount}
 * @param usageFactor what Slurm multiplies its jobs' minutes by
 * @param usageFactorSafe whether it has {@code UsageFactorSafe}
 * @param raisesLimits whether its {@code LimitFactor} is above 1
 * @param overridesPartition whether it has {@code OverPartQOS}
 * @param definition for one that we made, its kind and size, such as {@code base:40}; else nothing
 */
public record Qos(
        String name,
        Tres group,
        Tres minutes,
        Tres perAccount,
        BigDecimal usageFactor,
        boolean usageFactorSafe,
        boolean raisesLimits,
        boolean overridesPartition,
        Optional<SlurmValue> definition,
        SlurmValue preempts) {
    /** The partition QOS that caps the number of machines. */
    public static final String CEILING = "hpcbudget-ceiling";

    /** What Slurm multiplies a job's time limit by, when it asks whether the job fits a limit on minutes. */
    public BigDecimal factorInAdvance() {
        return usageFactorSafe ? usageFactor : usageFactor.min(BigDecimal.ONE);
    }
}
