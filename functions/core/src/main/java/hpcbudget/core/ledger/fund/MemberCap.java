package hpcbudget.core.ledger.fund;

import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * The most that one member may spend of a group's money. It never changes; a later one replaces it.
 *
 * @param amount nothing if it lifts the cap
 * @param from the first day whose cost counts
 */
public record MemberCap(
        GroupName group, String user, @Nullable Money amount, LocalDate from, Instant at, String by, String reason) {
    public String request() {
        return amount == null
                ? "lift the cap on " + user + " in " + group
                : "cap " + user + " in " + group + " at " + amount + " from " + from;
    }
}
