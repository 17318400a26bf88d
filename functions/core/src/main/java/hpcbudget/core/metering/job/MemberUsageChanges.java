package hpcbudget.core.metering.job;

import java.time.LocalDate;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How the jobs that a cycle has recorded change each user's use of the latest days. With these, a busy day's {@link MemberUsage} is brought
 * up to date without opening its jobs. Clusters note theirs at the same time.
 */
public final class MemberUsageChanges {
    /** A cycle that catches up with years of jobs must not hold them all. Earlier days are summed from their jobs. */
    private static final int DAYS_KEPT = 8;

    private final NavigableMap<LocalDate, MemberUsageSum> byDay = new TreeMap<>();

    synchronized void note(@Nullable ChargedJob before, ChargedJob after) {
        if (before != null) {
            before.lines()
                    .forEach(line -> on(line.day())
                            .add(before.attempt(), line.account(), line.use().negated()));
        }
        after.lines().forEach(line -> on(line.day()).add(after.attempt(), line.account(), line.use()));
        while (byDay.size() > DAYS_KEPT) {
            byDay.pollFirstEntry();
        }
    }

    /** Its basis shows whether these were all of the changes since. */
    synchronized MemberUsage appliedTo(LocalDate day, MemberUsage earlier) {
        MemberUsageSum changes = byDay.get(day);
        return changes == null
                ? earlier
                : new MemberUsageSum().add(earlier).add(changes.total()).total();
    }

    private MemberUsageSum on(LocalDate day) {
        return byDay.computeIfAbsent(day, unused -> new MemberUsageSum());
    }
}
