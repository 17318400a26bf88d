package hpcbudget.core.metering.rate;

import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.ServiceUnits;

/**
 * Amounts of use that add up.
 *
 * @param coreHours what the units would be with no rates
 * @param nodeSeconds the time of whole machines that it took up, or 0 if their size is not known
 * @param unpricedCpuSeconds the part that has no rate, and so is missing from the units
 */
public record UsageAmounts(
        ServiceUnits units,
        ServiceUnits coreHours,
        long cpuSeconds,
        long billingSeconds,
        long nodeSeconds,
        long unpricedCpuSeconds) {
    public static final UsageAmounts NONE = new UsageAmounts(ServiceUnits.ZERO, ServiceUnits.ZERO, 0, 0, 0, 0);

    public UsageAmounts plus(UsageAmounts other) {
        return new UsageAmounts(
                units.plus(other.units),
                coreHours.plus(other.coreHours),
                cpuSeconds + other.cpuSeconds,
                billingSeconds + other.billingSeconds,
                nodeSeconds + other.nodeSeconds,
                unpricedCpuSeconds + other.unpricedCpuSeconds);
    }

    public UsageAmounts negated() {
        return new UsageAmounts(
                units.times(-1), coreHours.times(-1), -cpuSeconds, -billingSeconds, -nodeSeconds, -unpricedCpuSeconds);
    }

    public boolean priced() {
        return unpricedCpuSeconds == 0;
    }

    /** Each amount times a fraction, rounded down. */
    public UsageAmounts scaled(long numerator, long denominator) {
        return new UsageAmounts(
                units.scaled(numerator, denominator),
                coreHours.scaled(numerator, denominator),
                ExactMath.scale(cpuSeconds, numerator, denominator),
                ExactMath.scale(billingSeconds, numerator, denominator),
                ExactMath.scale(nodeSeconds, numerator, denominator),
                ExactMath.scale(unpricedCpuSeconds, numerator, denominator));
    }
}
