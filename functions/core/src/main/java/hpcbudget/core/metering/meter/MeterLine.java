package hpcbudget.core.metering.meter;

import hpcbudget.core.common.Money;
import hpcbudget.core.metering.job.JobOwner;
import hpcbudget.core.metering.rate.UsageAmounts;
import hpcbudget.core.metering.rate.UsageLine;
import java.util.Collection;

/** What one user's jobs, or idle time, cost and used on one day. */
public record MeterLine(CostBearer bearer, JobOwner owner, Money cost, UsageAmounts use) {
    /** Use on a day that was not metered. */
    public static MeterLine unmetered(UsageLine line) {
        return new MeterLine(CostBearer.unmetered(line), JobOwner.NOBODY, Money.ZERO, line.use());
    }

    public static Money cost(Collection<MeterLine> lines) {
        return Money.sum(lines.stream().map(MeterLine::cost));
    }

    public static UsageAmounts use(Collection<MeterLine> lines) {
        return lines.stream().map(MeterLine::use).reduce(UsageAmounts.NONE, UsageAmounts::plus);
    }

    public MeterLine plus(MeterLine other) {
        return new MeterLine(bearer, owner, cost.plus(other.cost), use.plus(other.use));
    }
}
