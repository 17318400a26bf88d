package hpcbudget.core.metering.job;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.common.ClusterKey;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * One day's use by user. It is derived from the jobs, so it can always be made again.
 *
 * @param basis a checksum of the day's totals when it was made
 */
public record MemberUsage(long basis, List<Line> lines) {
    /** The payer is the account that was charged. */
    public record Line(String payer, JobOwner owner, ClusterKey cluster, ServiceUnits units, long cpuSeconds) {}

    /** For each payer, the weights by which its cost is shared: service units, or CPU time if its jobs have none. */
    public Map<String, SortedMap<JobOwner, Long>> weights() {
        Map<String, SortedMap<JobOwner, Long>> byPayer = new HashMap<>();
        Set<String> priced = lines.stream()
                .filter(line -> line.units().micros() > 0)
                .map(Line::payer)
                .collect(toSet());
        for (Line line : lines) {
            long weight = priced.contains(line.payer()) ? line.units().micros() : line.cpuSeconds();
            if (weight > 0) {
                byPayer.computeIfAbsent(line.payer(), unused -> new TreeMap<>(JobOwner.ORDER))
                        .merge(line.owner(), weight, Long::sum);
            }
        }
        return byPayer;
    }

    /** The payers that used a cluster with a price of its own. */
    public Map<String, OnPremisesUse> onPremises(Function<ClusterKey, Optional<Money>> usdPerUnit) {
        Map<String, OnPremisesUse> byPayer = new HashMap<>();
        for (Line line : lines) {
            if (line.units().micros() > 0) {
                OnPremisesUse use = byPayer.computeIfAbsent(
                        line.payer(),
                        unused -> new OnPremisesUse(new TreeMap<>(JobOwner.ORDER), new TreeMap<>(JobOwner.ORDER)));
                Optional<Money> price = usdPerUnit.apply(line.cluster());
                if (price.isPresent()) {
                    use.priced()
                            .merge(line.owner(), price.get().times(line.units()).micros(), Long::sum);
                } else {
                    use.billedUnits().merge(line.owner(), line.units().micros(), Long::sum);
                }
            }
        }
        byPayer.values().removeIf(use -> use.cost().isZero());
        return byPayer;
    }
}
