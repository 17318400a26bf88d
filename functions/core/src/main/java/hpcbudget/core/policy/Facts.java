package hpcbudget.core.policy;

import hpcbudget.core.charging.RateCard;
import hpcbudget.core.cluster.Snapshot;
import hpcbudget.core.cost.Spend;
import hpcbudget.core.entry.Entries;
import hpcbudget.core.group.Roster;
import hpcbudget.core.order.Orders;
import hpcbudget.core.usage.Usage;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.GroupName;
import hpcbudget.core.value.Money;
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
public record Facts(
        Instant now,
        Roster roster,
        Optional<Spend> spend,
        LocalDate settledThrough,
        Optional<Usage> usage,
        Map<GroupName, Money> corePrices,
        Map<String, Money> listPrices,
        OptionalInt cpusPerCore,
        Optional<Snapshot> cluster,
        RateCard rates,
        Entries entries,
        Orders orders) {
    public LocalDate today() {
        return DateRange.dayOf(now);
    }

    public Facts with(Entries other) {
        return new Facts(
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
