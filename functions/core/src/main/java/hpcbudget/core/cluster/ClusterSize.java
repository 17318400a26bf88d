package hpcbudget.core.cluster;

import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.common.Money;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * How large the cluster is and may be. Machines include the head node; costs are those of the workers' machines, On-Demand.
 *
 * @param workersRequested those on the machines that running and waiting jobs need, at most the maximum
 * @param lowered the machines to which quota errors have lowered partitions
 */
public record ClusterSize(
        long maxWorkers,
        long workersRequested,
        long maxMachines,
        long machines,
        long idleMachines,
        @Nullable Money usdPerHour,
        @Nullable Money usdPerHourAtCeiling,
        SortedMap<String, Long> lowered,
        boolean closed) {
    public List<LabelledValue> figures() {
        List<LabelledValue> figures = new ArrayList<>(List.of(
                new LabelledValue("Workers requested", workersRequested + " of " + maxWorkers),
                new LabelledValue(
                        "Machines with the head node",
                        machines + " of " + maxMachines + ", " + idleMachines + " idle" + (closed ? "; closed" : ""))));
        if (usdPerHour != null && usdPerHourAtCeiling != null) {
            figures.add(new LabelledValue(
                    "Cost for an hour", usdPerHour + " now, " + usdPerHourAtCeiling + " at the ceiling"));
        }
        return figures;
    }
}
