package hpcbudget.core.cluster;

/**
 * A quality of service.
 *
 * @param raisesLimits whether its {@code LimitFactor} is above 1
 */
public record Qos(String name, Tres group, boolean raisesLimits) {}
