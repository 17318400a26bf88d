package hpcbudget.core.metering.meter;

import hpcbudget.core.common.Money;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.UsageAmounts;
import java.time.LocalDate;
import java.util.List;

/**
 * What one attempt cost on one machine on one day, or else what it used for unmetered time.
 *
 * @param instance empty for unmetered time
 * @param use none if it has a cost, which then says all
 */
public record JobReading(
        JobAttempt.Key job, CostBearer bearer, String instance, String node, Money cost, UsageAmounts use) {
    /** One day's readings of the attempts that are filed under one day. */
    public record Batch(LocalDate day, List<JobReading> readings) {}
}
