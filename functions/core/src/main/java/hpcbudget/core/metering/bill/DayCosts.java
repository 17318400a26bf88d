package hpcbudget.core.metering.bill;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.Group;
import hpcbudget.core.metering.job.JobOwner;
import hpcbudget.core.metering.meter.CostBearer;
import hpcbudget.core.metering.meter.MeterLine;
import hpcbudget.core.metering.rate.UsageAmounts;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** Who bears what of one day. Once the day is settled that is its bill; until then a group has spent the larger of its bill so far and its meter. */
public final class DayCosts {
    private final boolean settled;

    private final boolean metered;
    private final Map<CostBearer, MeterLine> byBearer = new LinkedHashMap<>();
    private final Map<Optional<GroupName>, List<MeterLine>> byGroup;
    private final BillSplit split;

    public DayCosts(
            LocalDate day, boolean settled, List<CostLine> bill, List<MeterLine> lines, Attribution attribution) {
        this.settled = settled;

        this.metered = lines.stream()
                .anyMatch(line -> !line.bearer().lacksMeter() || !line.owner().equals(JobOwner.NOBODY));
        lines.forEach(line -> byBearer.merge(line.bearer(), line, MeterLine::plus));
        this.byGroup = lines.stream()
                .collect(groupingBy(
                        line -> line.bearer().group(attribution.directory()).map(Group::name)));
        this.split = new BillSplit(day, bill, byBearer.values(), attribution);
        byGroup.forEach((group, own) -> group.filter(name -> !settled && metered)
                .ifPresent(name -> split.spend().meter(name, day, MeterLine.cost(own))));
    }

    /** Whether the meter has read the day. If not, its use is known only by account. */
    public boolean metered() {
        return metered;
    }

    public Spend spend() {
        return split.spend();
    }

    /**
     * What each owner's jobs cost a group, in millionths of a dollar. The idle time of its own machines is in none of them.
     *
     * @param perUnit the price of a service unit that neither the meter nor a settled bill covers
     */
    public SortedMap<JobOwner, Long> byOwner(GroupName group, Money perUnit) {
        SortedMap<JobOwner, Long> owners = new TreeMap<>(JobOwner.ORDER);
        for (MeterLine line : byGroup.getOrDefault(Optional.of(group), List.of())) {
            long micros = of(line.bearer(), line.cost(), line.use(), Optional.of(perUnit))
                    .usd()
                    .micros();
            if (micros > 0 && line.bearer().kind() != CostBearer.Kind.IDLE) {
                owners.merge(line.owner(), micros, Long::sum);
            }
        }
        return owners;
    }

    /** What some of a bearer's day comes to: a metered cost, or some unmetered use. */
    public Cost of(CostBearer bearer, Money meteredCost, UsageAmounts use, Optional<Money> perUnit) {
        if (!bearer.lacksMeter() && !settled) {
            return new Cost(meteredCost, Cost.Basis.METERED);
        }
        Money billed = billed(bearer, meteredCost, use);
        if (settled) {
            return new Cost(billed, bearer.lacksMeter() ? Cost.Basis.SETTLED_BY_UNITS : Cost.Basis.SETTLED);
        }
        Money expected = perUnit.orElse(Money.ZERO).times(use.units());
        return new Cost(
                billed.atLeast(expected),
                (perUnit.isPresent() && use.priced()) || billed.micros() > 0
                        ? Cost.Basis.ESTIMATED
                        : Cost.Basis.UNKNOWN);
    }

    /** Machines that have no price by the hour, such as those paid for in advance, go by their use. */
    private Money billed(CostBearer bearer, Money meteredCost, UsageAmounts use) {
        MeterLine all = byBearer.get(bearer);
        if (all == null) {
            return Money.ZERO;
        }
        if (!all.cost().isZero()) {
            return split.borneBy(bearer).scaled(meteredCost.micros(), all.cost().micros());
        }
        ToLongFunction<UsageAmounts> units = BillSplit.unitsAmong(all.use());
        return split.borneBy(bearer).scaled(units.applyAsLong(use), Math.max(1, units.applyAsLong(all.use())));
    }

    /** The service units that the meter has put a cost on, by the account that was charged. */
    public Map<String, ServiceUnits> meteredUnits() {
        return byBearer.values().stream()
                .filter(line -> line.bearer().kind() == CostBearer.Kind.JOBS)
                .collect(toMap(line -> line.bearer().payer(), line -> line.use().units(), ServiceUnits::plus));
    }
}
