package hpcbudget.core.metering.bill;

import static java.util.stream.Collectors.toMap;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import hpcbudget.core.metering.rate.NodePool;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** With {@code idle: separate}, finds machines whose idle time their users pay for all the same, because the bill does not say how long they ran. */
public final class MissingHoursCheck {
    private MissingHoursCheck() {}

    /** The bill is asked for only if the rules need its hours. */
    public static Optional<Problem> in(Function<DateRange, List<CostLine>> bill, CostRules rules, LocalDate today) {
        if (rules.split() != CostRules.Split.JOBS || rules.idle() != CostRules.Idle.SEPARATE) {
            return Optional.empty();
        }
        DateRange recent = BillCheck.recent(today);
        SortedMap<String, Long> seconds = bill.apply(recent).stream()
                .filter(line -> line.group().isBlank() && !line.overhead())
                .collect(toMap(line -> machines(line.pool()), CostLine::machineSeconds, Long::sum, TreeMap::new));
        // Beside named machines, cost that names none is for storage or traffic, which have no hours.
        if (seconds.size() > 1) {
            seconds.remove(machines(NodePool.UNKNOWN));
        }
        seconds.values().removeIf(time -> time > 0);
        return seconds.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        Problem.warning(
                                "bill/no-hours",
                                "Idle time cannot be told apart",
                                "From " + recent + ", the bill has cost but no hours for " + Text.list(seconds.keySet())
                                        + ", so their users pay for their idle time too. In a cost file, fill in the column hours; with Cost Explorer, costs.costExplorer.services must include EC2's instances."));
    }

    private static String machines(NodePool pool) {
        if (!pool.queue().isEmpty()) {
            return "the machines of queue " + pool.queue();
        }
        return pool.instanceType().isEmpty() ? "the cluster's machines" : "the " + pool.instanceType() + " machines";
    }
}
