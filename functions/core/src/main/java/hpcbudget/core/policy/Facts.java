package hpcbudget.core.policy;

import hpcbudget.core.cost.Spend;
import hpcbudget.core.group.Roster;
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
 * @param usage nothing if the record of jobs is not up to date
 * @param corePrices the weekly price of a core, for each group whose price is known
 * @param cpusPerCore nothing if it could not be worked out
 */
public record Facts(
        Instant now,
        Roster roster,
        Optional<Spend> spend,
        Optional<Usage> usage,
        Map<GroupName, Money> corePrices,
        OptionalInt cpusPerCore) {
    public LocalDate today() {
        return DateRange.dayOf(now);
    }
}
