package hpcbudget.core.metering.bill;

import static java.util.Comparator.comparing;

import hpcbudget.core.common.DailyTotals;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What groups have spent, by day. Every line of the bill is either a group's or an {@link UnallocatedCost}. On a day that has not settled, a group's meter counts where it is the larger. */
public final class Spend {
    /** The bill's figures in a form that can be stored. */
    public record Daily(
            List<DailyTotals.Series<GroupName>> groups, List<DailyTotals.Series<UnallocatedCost>> unallocated) {}

    private final DateRange span;
    private final Optional<LocalDate> settledThrough;
    private final DailyTotals<GroupName> byGroup;
    private final DailyTotals<UnallocatedCost> unallocated;
    private final DailyTotals<GroupName> metered;
    private final DailyTotals<GroupName> notYetBilled;
    private final DailyTotals<GroupName> onPremises;

    public Spend(DateRange span) {
        this(span, Optional.empty());
    }

    /** For a site with a meter, whose figures say how much of them has settled. */
    public Spend(DateRange span, Optional<LocalDate> settledThrough) {
        this.span = span;
        this.settledThrough = settledThrough;
        this.byGroup = new DailyTotals<>(span);
        this.unallocated = new DailyTotals<>(span);
        this.metered = new DailyTotals<>(span);
        this.notYetBilled = new DailyTotals<>(span);
        this.onPremises = new DailyTotals<>(span);
    }

    public static Spend of(List<CostLine> bill, GroupDirectory directory, DateRange span) {
        Spend spend = new Spend(span);
        bill.forEach(line -> spend.add(line, directory));
        return spend;
    }

    public void add(CostLine line, GroupDirectory directory) {
        Optional<Group> group = directory.named(line.group());
        if (group.isPresent()) {
            charge(group.get().name(), line.day(), line.amount());
        } else if (!line.group().isBlank()) {
            leave(new UnallocatedCost(UnallocatedCost.Kind.UNKNOWN_GROUP, line.group()), line.day(), line.amount());
        } else {
            leave(
                    new UnallocatedCost(
                            line.overhead() ? UnallocatedCost.Kind.OVERHEAD : UnallocatedCost.Kind.UNTAGGED),
                    line.day(),
                    line.amount());
        }
    }

    public void add(Daily other) {
        other.groups().forEach(byGroup::add);
        other.unallocated().forEach(unallocated::add);
    }

    public void add(Spend other) {
        add(other.daily());
        other.metered.series().forEach(metered::add);
        other.notYetBilled.series().forEach(notYetBilled::add);
    }

    /** For a day that has not settled, once its bill so far has been added. With nothing on the meter, even a credit stands. */
    void meter(GroupName group, LocalDate day, Money amount) {
        metered.add(group, day, amount.micros());
        if (!amount.isZero()) {
            notYetBilled.add(
                    group, day, Math.max(0, amount.minus(of(group, day)).micros()));
        }
    }

    /** What the meter has for a day that has not settled. */
    public Money metered(GroupName group, LocalDate day) {
        return new Money(metered.sum(group, DateRange.of(day)));
    }

    public Daily daily() {
        return new Daily(byGroup.series(), unallocated.series());
    }

    public void charge(GroupName group, LocalDate day, Money amount) {
        byGroup.add(group, day, amount.micros());
    }

    /** For use of a cluster that has no bill. It is known as surely as what a meter reads, so it is never estimated. */
    public void chargeOnPremises(GroupName group, LocalDate day, Money amount) {
        Stream.of(byGroup, metered, onPremises).forEach(totals -> totals.add(group, day, amount.micros()));
    }

    /** Without what clusters that have no bill charged. Like CPU time, that is told apart only for the last weeks. */
    public Money billed(GroupName group, DateRange days) {
        return of(group, days).minus(new Money(onPremises.sum(group, days)));
    }

    public void leave(UnallocatedCost cause, LocalDate day, Money amount) {
        unallocated.add(cause, day, amount.micros());
    }

    /** Counts a child's cost as its parent's too. */
    public void include(GroupName parent, GroupName child) {
        Stream.of(byGroup, metered, notYetBilled, onPremises).forEach(totals -> totals.include(parent, child));
    }

    public Money of(GroupName group, DateRange days) {
        return new Money(byGroup.sum(group, days) + notYetBilled.sum(group, days));
    }

    /** Of the bill for each of those days. */
    public long checksum(GroupName group, DateRange days) {
        return byGroup.checksum(group, days);
    }

    public Money of(GroupName group, LocalDate day) {
        return of(group, DateRange.of(day));
    }

    /** A group's spend by how sure it is. Nothing where there is no meter. */
    public Optional<SpentSoFar> soFar(GroupName group, DateRange days) {
        return settledThrough.map(settled -> {
            DateRange unsettled = new DateRange(DateRange.later(days.first(), settled.plusDays(1)), days.last());
            Money later = of(group, unsettled);
            Money onMeter = new Money(metered.sum(group, unsettled));
            return new SpentSoFar(of(group, days).minus(later), onMeter, later.minus(onMeter));
        });
    }

    /** The same for the month of the last day, to be shown to the group. */
    public Optional<LabelledValue> thisMonth(GroupName group) {
        return soFar(group, new DateRange(span.last().withDayOfMonth(1), span.last()))
                .map(spent -> new LabelledValue("This month", spent.toString()));
    }

    /** Whether the bill itself charges any group. */
    public boolean anyAttributed(DateRange days) {
        return byGroup.keys().stream().anyMatch(group -> byGroup.sum(group, days) != onPremises.sum(group, days));
    }

    public boolean anySpent(DateRange days) {
        return byGroup.keys().stream().anyMatch(group -> byGroup.sum(group, days) != 0);
    }

    /** The largest first. */
    public List<UnallocatedCost.Amount> unallocated(DateRange days) {
        return unallocated.keys().stream()
                .map(cause -> new UnallocatedCost.Amount(cause, new Money(unallocated.sum(cause, days))))
                .filter(amount -> !amount.cost().isZero())
                .sorted(comparing(UnallocatedCost.Amount::cost).reversed())
                .toList();
    }
}
