package hpcbudget.core.freeze;

import hpcbudget.core.policy.Standing;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.GroupName;
import java.time.Instant;
import java.util.List;

/** A group that may start no jobs until it is unfrozen. */
public record Freeze(GroupName group, Instant at, String by, String reason) implements Standing {
    @Override
    public List<String> arithmetic() {
        return List.of("Frozen by " + by + " on " + DateRange.dayOf(at) + " (" + reason + "), so no new job starts.");
    }

    @Override
    public String summary() {
        return "frozen";
    }
}
