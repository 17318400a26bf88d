package hpcbudget.core.metering.rate;

import hpcbudget.core.common.ServiceUnits;
import java.time.LocalDate;
import java.util.Collection;

/** What one account used of one pool on one day. */
public record UsageLine(LocalDate day, String account, NodePool pool, UsageAmounts use) {
    UsageLine plus(ServiceUnits units) {
        return new UsageLine(day, account, pool, use.plus(new UsageAmounts(units, ServiceUnits.ZERO, 0, 0, 0, 0)));
    }

    public static UsageAmounts total(Collection<UsageLine> lines) {
        UsageAmounts total = UsageAmounts.NONE;
        for (UsageLine line : lines) {
            total = total.plus(line.use());
        }
        return total;
    }
}
