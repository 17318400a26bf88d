package hpcbudget.core.metering.bill;

import static java.util.Comparator.comparing;

import hpcbudget.core.common.DailyTotals;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** The bill by group and day. Every line of it is either a group's or a {@link UnallocatedCost}. */
public final class Spend {
    /** The same figures in a form that can be stored. */
    public record Daily(
            List<DailyTotals.Series<GroupName>> groups, List<DailyTotals.Series<UnallocatedCost>> unallocated) {}

    private final DailyTotals<GroupName> byGroup;
    private final DailyTotals<UnallocatedCost> unallocated;

    public Spend(DateRange span) {
        this.byGroup = new DailyTotals<>(span);
        this.unallocated = new DailyTotals<>(span);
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

    public Daily daily() {
        return new Daily(byGroup.series(), unallocated.series());
    }

    public void charge(GroupName group, LocalDate day, Money amount) {
        byGroup.add(group, day, amount.micros());
    }

    public void leave(UnallocatedCost cause, LocalDate day, Money amount) {
        unallocated.add(cause, day, amount.micros());
    }

    /** Counts a child's cost as its parent's too. */
    public void include(GroupName parent, GroupName child) {
        byGroup.include(parent, child);
    }

    public Money of(GroupName group, DateRange days) {
        return new Money(byGroup.sum(group, days));
    }

    public Money of(GroupName group, LocalDate day) {
        return of(group, new DateRange(day, day));
    }

    public boolean anyAttributed(DateRange days) {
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
