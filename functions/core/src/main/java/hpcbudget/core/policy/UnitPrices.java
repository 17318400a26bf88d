package hpcbudget.core.policy;

import hpcbudget.core.cluster.Partition;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.ExactMath;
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

    public UnitPrices(PolicyInputs inputs, Spend spend, DailyUsage usage, LocalDate firstDay) {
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

    /** Nothing if there is no price at all to go by. */
    public Optional<UnitPrice> of(Group group) {
        Money own = learned.get(group.name());
        if (own != null) {
            return Optional.of(new UnitPrice(own, true));
        }
        if (inputs.slurm().usdPerUnit().isPresent()
                && usage.billedUnits(
                                        group.account(),
                                        new DateRange(windows.get(1).first(), inputs.today()))
                                .micros()
                        == 0) {
            return inputs.slurm().usdPerUnit().map(price -> new UnitPrice(price, false));
        }
        long dearest = Math.max(
                dearestLearned.micros(),
                inputs.prices()
                        .coreWeek()
                        .getOrDefault(group.name(), Money.ZERO)
                        .scaled(ServiceUnits.ONE, ServiceUnits.CORE_WEEK)
                        .micros());
        if (!inputs.prices().listPrices().isEmpty() && inputs.cluster().isPresent()) {
            for (Partition partition :
                    inputs.cluster().get().partitionsFor(group.account().name())) {
                dearest = Math.max(
                        dearest,
                        inputs.prices()
                                .listPrices()
                                .getOrDefault(partition.name(), Money.ZERO)
                                .micros());
            }
        }
        return dearest > 0 ? Optional.of(new UnitPrice(new Money(dearest), false)) : Optional.empty();
    }

    /** The dearer of the last week's and the last four weeks', rounded up; zero if neither says. */
    private Money own(Group group) {
        long price = 0;
        for (DateRange window : windows) {
            ServiceUnits units = usage.billedUnits(group.account(), window);
            if (!ENOUGH.exceeds(units)) {
                price = Math.max(
                        price,
                        -ExactMath.scale(
                                -spend.billed(group.name(), window).micros(),
                                ServiceUnits.ONE.micros(),
                                units.micros()));
            }
        }
        return new Money(price);
    }
}
