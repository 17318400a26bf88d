package hpcbudget.core.metering.bill;

import java.time.Duration;

/**
 * When the bill is read, when it is believed, and what becomes of cost that names no group.
 *
 * @param settleDays a day is settled once it has been read this many days after its end
 * @param refresh how long a read of a metered source is good for, within one day
 */
public record CostRules(int settleDays, Duration refresh, Split split, Idle idle) {
    public static final CostRules DEFAULT = new CostRules(2, Duration.ofHours(8), Split.NONE, Idle.SPREAD);

    /** Whether cost that names no group is shared out by who ran jobs. */
    public enum Split {
        NONE,
        JOBS
    }

    /** Whether the users of a machine also pay for its idle time. */
    public enum Idle {
        SPREAD,
        SEPARATE
    }
}
