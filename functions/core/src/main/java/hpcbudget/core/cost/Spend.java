package hpcbudget.core.cost;

import static java.util.Comparator.comparing;

import hpcbudget.core.group.Group;
import hpcbudget.core.group.Roster;
import hpcbudget.core.value.DailyTotals;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.GroupName;
import hpcbudget.core.value.Money;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** The bill by group and day. Every line of it is either a group's or a {@link Leftover}. */
public final class Spend {
    /** The same figures in a form that can be stored. */
    public record Daily(List<DailyTotals.Series<GroupName>> groups, List<DailyTotals.Series<Leftover>> leftovers) {}

    private final DailyTotals<GroupName> byGroup;
    private final DailyTotals<Leftover> leftovers;

    public Spend(DateRange span) {
        this.byGroup = new DailyTotals<>(span);
        this.leftovers = new DailyTotals<>(span);
    }

    public static Spend of(List<CostLine> bill, Roster roster, DateRange span) {
        Spend spend = new Spend(span);
        bill.forEach(line -> spend.add(line, roster));
        return spend;
    }

    public void add(CostLine line, Roster roster) {
        Optional<Group> group = roster.named(line.group());
        if (group.isPresent()) {
            charge(group.get().name(), line.day(), line.amount());
        } else if (!line.group().isBlank()) {
            leave(new Leftover(Leftover.Kind.UNKNOWN_GROUP, line.group()), line.day(), line.amount());
        } else {
            leave(
                    new Leftover(line.overhead() ? Leftover.Kind.OVERHEAD : Leftover.Kind.UNTAGGED),
                    line.day(),
                    line.amount());
        }
    }

    public void add(Daily other) {
        other.groups().forEach(byGroup::add);
        other.leftovers().forEach(leftovers::add);
    }

    public Daily daily() {
        return new Daily(byGroup.series(), leftovers.series());
    }

    public void charge(GroupName group, LocalDate day, Money amount) {
        byGroup.add(group, day, amount.micros());
    }

    public void leave(Leftover cause, LocalDate day, Money amount) {
        leftovers.add(cause, day, amount.micros());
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
    public List<Leftover.Amount> leftovers(DateRange days) {
        return leftovers.keys().stream()
                .map(cause -> new Leftover.Amount(cause, new Money(leftovers.sum(cause, days))))
                .filter(amount -> !amount.cost().isZero())
                .sorted(comparing(Leftover.Amount::cost).reversed())
                .toList();
    }
}
