package hpcbudget.core.charging;

import hpcbudget.core.value.ServiceUnits;

/**
 * Amounts of use that add up.
 *
 * @param coreHours what the units would be with no rates
 * @param nodeSeconds the time of whole machines that it took up, or 0 if their size is not known
 * @param unpricedCpuSeconds the part that has no rate, and so is missing from the units
 */
public record Use(
        ServiceUnits units,
        ServiceUnits coreHours,
        long cpuSeconds,
        long billingSeconds,
        long nodeSeconds,
        long unpricedCpuSeconds) {
    public static final Use NONE = new Use(ServiceUnits.ZERO, ServiceUnits.ZERO, 0, 0, 0, 0);

    public Use plus(Use other) {
        return new Use(
                units.plus(other.units),
                coreHours.plus(other.coreHours),
                cpuSeconds + other.cpuSeconds,
                billingSeconds + other.billingSeconds,
                nodeSeconds + other.nodeSeconds,
                unpricedCpuSeconds + other.unpricedCpuSeconds);
    }

    public Use negated() {
        return new Use(
                units.times(-1), coreHours.times(-1), -cpuSeconds, -billingSeconds, -nodeSeconds, -unpricedCpuSeconds);
    }

    public boolean priced() {
        return unpricedCpuSeconds == 0;
    }
}
