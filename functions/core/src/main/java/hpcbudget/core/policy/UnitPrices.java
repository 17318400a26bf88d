package hpcbudget.core.policy;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.Group;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.job.DailyUsage;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Learns prices from the bill. Only settled days count: a day whose bill is still arriving would look cheap. */
public final class UnitPrices {
    /** Less use than this says more about idle machines and rounding than about price. */
    private static final ServiceUnits ENOUGH = ServiceUnits.of(100);

    /** A group with less than one part in this many of all use does not set the price for others. */
    private static final int MINOR = 100;

    private final PolicyInputs inputs;
    private final Spend spend;
    private final DailyUsage usage;
    private final List<DateRange> windows;
    private final Map<GroupName, Money> learned = new HashMap<>();
    private final Money dearestLearned;

    private UnitPrices(PolicyInputs inputs, Spend spend, DailyUsage usage, LocalDate firstDay) {
        this.inputs = inputs;
        this.spend = spend;
        this.usage = usage;
        LocalDate settled = inputs.spending().settledThrough();
        this.windows = List.of(
                new DateRange(DateRange.later(firstDay, settled.minusDays(6)), settled),
                new DateRange(DateRange.later(firstDay, settled.minusDays(27)), settled));
        DateRange month = windows.get(1);
        long all = inputs.directory().groups().stream()
                .mapToLong(group -> usage.billedUnits(group.account(), month).micros())
                .sum();
        Money dearest = Money.ZERO;
        for (Group group : inputs.directory().groups()) {
            Money own = own(group);
            if (own.micros() > 0) {
                learned.put(group.name(), own);
                if (own.exceeds(dearest)
                        && usage.billedUnits(group.account(), month).micros() >= all / MINOR) {
                    dearest = own;
                }
            }
        }
        // A reserve covers the worst case, so a group need not be held to the price of another's near-empty machines.
        this.dearestLearned = inputs.reserves().isPresent() ? Money.ZERO : dearest;
    }

    /** From the bill since that day. Nothing if the bill or the record of jobs is missing. */
    public static Optional<UnitPrices> learn(PolicyInputs inputs, LocalDate firstDay) {
        return inputs.spend()
                .flatMap(spend -> inputs.usage().map(usage -> new UnitPrices(inputs, spend, usage, firstDay)));
    }

    public Spend spend() {
        return spend;
    }

    public DailyUsage usage() {
        return usage;
    }

    /** Nothing if there is no price at all to go by. */
    public Optional<UnitPrice> of(Group group) {
        Money own = learned.get(group.name());
        if (own != null) {
            return Optional.of(new UnitPrice(own, true));
        }
        DateRange lately = new DateRange(windows.get(1).first(), inputs.today());
        if (inputs.slurm().usdPerUnit().isPresent()
                && usage.billedUnits(group.account(), lately).micros() == 0) {
            return inputs.slurm().usdPerUnit().map(price -> new UnitPrice(price, false));
        }
        Money coreWeek = inputs.prices().coreWeek().getOrDefault(group.name(), Money.ZERO);
        Money dearest = dearestLearned
                .atLeast(coreWeek.scaled(ServiceUnits.ONE, ServiceUnits.CORE_WEEK))
                .atLeast(dearestListed(group));
        return dearest.isZero() ? Optional.empty() : Optional.of(new UnitPrice(dearest, false));
    }

    /** Of the partitions that it can reach; zero if none has a list price. */
    private Money dearestListed(Group group) {
        Map<String, Money> listed = inputs.prices().listPrices();
        if (listed.isEmpty() || inputs.cluster().isEmpty()) {
            return Money.ZERO;
        }
        return inputs.cluster().get().partitionsFor(group.account().name()).stream()
                .map(partition -> listed.getOrDefault(partition.name(), Money.ZERO))
                .reduce(Money.ZERO, Money::atLeast);
    }

    /** The dearer of the last week's and the last four weeks', rounded up; zero if neither says. */
    private Money own(Group group) {
        Money price = Money.ZERO;
        for (DateRange window : windows) {
            ServiceUnits units = usage.billedUnits(group.account(), window);
            if (!ENOUGH.exceeds(units)) {
                price = price.atLeast(
                        spend.billed(group.name(), window).scaledRoundingUp(ServiceUnits.ONE.micros(), units.micros()));
            }
        }
        return price;
    }
}
