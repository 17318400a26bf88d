package hpcbudget.core.policy;

import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.Group;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.job.DailyUsage;
import java.time.LocalDate;

/**
 * What a service unit costs a group.
 *
 * @param learned whether it comes from the group's own bill, rather than being the dearest that it could be
 */
public record UnitPrice(Money amount, boolean learned) {
    public Money of(ServiceUnits units) {
        return amount.scaled(units, ServiceUnits.ONE);
    }

    public ServiceUnits buys(Money money) {
        return ServiceUnits.ONE.scaled(money.micros(), Math.max(1, amount.micros()));
    }

    @Override
    public String toString() {
        return amount.inFull() + " a unit ("
                + (learned ? "from its own bill" : "the dearest it can reach, until its own is known") + ")";
    }

    /** What a day costs whose bill is still arriving. With no use to set against it, the bill stands even if it is a credit. */
    public Money estimate(Group group, LocalDate day, Spend spend, DailyUsage usage) {
        Money soFar = spend.of(group.name(), day);
        Money used = spend.metered(group.name(), day).plus(of(usage.unmeteredUnits(group.account(), day)));
        return used.isZero() ? soFar : soFar.atLeast(used);
    }
}
