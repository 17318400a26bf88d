package hpcbudget.core.ledger.fund;

import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The most that one member may spend of a group's money. It never changes; a later one replaces it.
 *
 * @param amount nothing if it lifts the cap
 * @param from the first day whose cost counts
 */
public record MemberCap(
        GroupName group, String user, @Nullable Money amount, LocalDate from, Instant at, String by, String reason) {
    MemberCap in(GroupName renamed) {
        return new MemberCap(renamed, user, amount, from, at, by, reason);
    }

    MemberCap dated(LocalDate firstDay, Instant set) {
        return new MemberCap(group, user, amount, firstDay, set, by, reason);
    }

    public String request() {
        return amount == null
                ? "lift the cap on " + user + " in " + group
                : "cap " + user + " in " + group + " at " + amount + " from " + from;
    }

    /** Of one group's caps in the sequence in which they were set, the last of each user's unless it lifts the cap. */
    public static Map<String, MemberCap> inForce(List<MemberCap> history) {
        Map<String, MemberCap> caps = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        history.forEach(cap -> caps.compute(cap.user(), (user, earlier) -> cap.amount() == null ? null : cap));
        return caps;
    }
}
