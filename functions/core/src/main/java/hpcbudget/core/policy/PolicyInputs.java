package hpcbudget.core.policy;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.ActiveOrders;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.ledger.Entries;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.job.DailyUsage;
import hpcbudget.core.metering.rate.RateCard;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Everything that a policy may look at.
 *
 * @param spend nothing if the bill could not be read
 * @param settledThrough the last day whose bill is taken as whole
 * @param usage nothing if the record of jobs is not up to date; a site that keeps none has used nothing
 * @param corePrices the weekly price of a core, for each group whose price is known
 * @param listPrices for each partition, the On-Demand price of a service unit on its dearest machine, where known
 * @param cpusPerCore nothing if it could not be worked out
 * @param cluster nothing if there is none, or it could not be read
 */
public record PolicyInputs(
        Instant now,
        GroupDirectory roster,
        Optional<Spend> spend,
        LocalDate settledThrough,
        Optional<DailyUsage> usage,
        Map<GroupName, Money> corePrices,
        Map<String, Money> listPrices,
        OptionalInt cpusPerCore,
        Optional<ClusterSnapshot> cluster,
        RateCard rates,
        Entries entries,
        ActiveOrders orders) {
    public LocalDate today() {
        return DateRange.dayOf(now);
    }

    public PolicyInputs with(Entries other) {
        return new PolicyInputs(
                now,
                roster,
                spend,
                settledThrough,
                usage,
                corePrices,
                listPrices,
                cpusPerCore,
                cluster,
                rates,
                other,
                orders);
    }
}
