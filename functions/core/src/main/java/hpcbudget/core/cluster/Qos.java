package hpcbudget.core.cluster;

import java.util.Optional;

/**
 * A quality of service.
 *
 * @param raisesLimits whether its {@code LimitFactor} is above 1
 * @param overridesPartition whether it has {@code OverPartQOS}
 * @param definition for one that we made, its kind and size, such as {@code base:40}; else nothing
 */
public record Qos(
        String name,
        Tres group,
        Tres minutes,
        boolean raisesLimits,
        boolean overridesPartition,
        Optional<SlurmValue> definition,
        SlurmValue preempts) {
    /** The partition QOS that caps the number of machines. */
    public static final String CEILING = "hpcbudget-ceiling";
}
