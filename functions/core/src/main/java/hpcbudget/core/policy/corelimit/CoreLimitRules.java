package hpcbudget.core.policy.corelimit;

import hpcbudget.core.common.Cores;
import hpcbudget.core.common.DateRange;
import java.time.LocalDate;

/**
 * A site's options for the core limit.
 *
 * @param floor the fewest cores that a group with any budget is left with
 * @param maxStepPercent how far a limit may move from last week's, as a share of the default limit; 100 leaves it free
 * @param daily whether each day is decided on the seven before it, rather than each week on the last
 */
public record CoreLimitRules(Cores floor, int maxStepPercent, boolean daily) {
    public static final CoreLimitRules DEFAULT = new CoreLimitRules(Cores.NONE, 100, false);

    /** The days whose cost sets the limit today. */
    public DateRange window(LocalDate today) {
        return DateRange.sevenDaysBefore(daily ? today : DateRange.mondayOf(today));
    }
}
