package hpcbudget.core.cluster;

import java.util.Optional;

/**
 * A quality of service.
 *
 * @param raisesLimits whether its {@code LimitFactor} is above 1
 * @param definition for one that we made, its kind and size, such as {@code base:40}; else nothing
 */
public record Qos(
        String name, Tres group, Tres minutes, boolean raisesLimits, Optional<Value> definition, Value preempts) {}
