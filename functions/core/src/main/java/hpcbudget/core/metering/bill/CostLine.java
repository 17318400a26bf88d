package hpcbudget.core.metering.bill;

import hpcbudget.core.common.Money;
import hpcbudget.core.metering.rate.NodePool;
import java.math.BigDecimal;
import java.time.LocalDate;

/**
 * One day's cost for one combination of the values that the bill was grouped on.
 *
 * @param group the tag or category value as it was billed; empty for cost that names no group
 * @param overhead whether it is for head or login nodes
 * @param machineSeconds the time that was paid for, or 0 if the bill does not say
 */
public record CostLine(
        LocalDate day, String group, Money amount, NodePool pool, boolean overhead, long machineSeconds) {
    public CostLine(LocalDate day, String group, Money amount) {
        this(day, group, amount, NodePool.UNKNOWN, false, 0);
    }

    /** Whether ParallelCluster's {@code node-type} tag is that of a machine that runs no jobs. */
    public static boolean isOverhead(String nodeType) {
        return nodeType.equalsIgnoreCase("HeadNode") || nodeType.equalsIgnoreCase("LoginNode");
    }

    public static long seconds(BigDecimal hours) {
        return hours.multiply(BigDecimal.valueOf(3600)).longValue();
    }
}
