package hpcbudget.core.policy.freeze;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.policy.PolicyStatus;
import java.time.Instant;
import java.util.List;

/**
 * A group that may start no jobs until it is unfrozen.
 *
 * @param retired whether it never will be
 */
public record Freeze(GroupName group, Instant at, String by, String reason, boolean retired) implements PolicyStatus {
    @Override
    public List<String> arithmetic() {
        return List.of(
                (retired ? "Retired" : "Frozen") + " by " + by + " on " + DateRange.dayOf(at) + " (" + reason + ").");
    }

    @Override
    public String summary() {
        return retired ? "retired" : "frozen";
    }

    @Override
    public boolean stopsGroup() {
        return true;
    }
}
