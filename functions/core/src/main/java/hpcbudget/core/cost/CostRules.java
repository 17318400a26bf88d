package hpcbudget.core.cost;

import java.time.Duration;

/**
 * When the bill is read, and when it is believed.
 *
 * @param settleDays a day is settled once it has been read this many days after its end
 * @param refresh how long a read of a metered source is good for, within one day
 */
public record CostRules(int settleDays, Duration refresh) {
    public static final CostRules DEFAULT = new CostRules(2, Duration.ofHours(8));
}
