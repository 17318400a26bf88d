package hpcbudget.core.report.page;

import static java.util.stream.Collectors.toMap;

import hpcbudget.core.common.Money;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.GroupSummary;
import java.time.LocalDate;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All that a group's page shows. It has no time in it, so it is written again only when something has changed.
 *
 * @param chart in the unit of the summary's position
 * @param shares the cost of the last {@link #RECENT_DAYS} days
 * @param waste of the same days; none without a meter
 */
public record GroupPage(
        GroupStatus status, List<ChartPoint> chart, List<Share> shares, List<QueueWaste> waste, String wasteAdvice) {
    public static final int RECENT_DAYS = 30;

    /**
     * Running totals in millionths.
     *
     * @param spent nothing for a day that is yet to come
     */
    public record ChartPoint(LocalDate day, @Nullable Long spent, long pace) {}

    /** What one member has cost in one queue.
     *
     * @param user empty for cost that is no job's */
    public record Share(String user, String queue, Money cost) {}

    public record QueueWaste(String queue, Money used, Money unusedCores, Money booting, Money idle) {}

    public GroupSummary summary() {
        return status.requireSummary();
    }

    public SortedMap<String, Money> costBy(Function<Share, String> key) {
        return shares.stream().collect(toMap(key, Share::cost, Money::plus, TreeMap::new));
    }
}
