package hpcbudget.core.policy.paced;

import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;

/**
 * What a service unit costs a group.
 *
 * @param learned whether it comes from the group's own bill, rather than being the dearest that it could be
 */
public record UnitPrice(Money amount, boolean learned) {
    public Money of(ServiceUnits units) {
        return amount.scaled(units, ServiceUnits.ONE);
    }

    ServiceUnits buys(Money money) {
        return ServiceUnits.ONE.scaled(money.micros(), Math.max(1, amount.micros()));
    }

    @Override
    public String toString() {
        return amount.inFull() + " a unit ("
                + (learned ? "from its own bill" : "the dearest it can reach, until its own is known") + ")";
    }
}
