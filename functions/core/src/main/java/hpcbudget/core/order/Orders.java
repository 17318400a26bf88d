package hpcbudget.core.order;

import static java.util.Objects.requireNonNull;

import hpcbudget.core.group.Budget;
import hpcbudget.core.group.Keeping;
import hpcbudget.core.group.Roster;
import hpcbudget.core.store.Records;
import hpcbudget.core.value.GroupName;
import hpcbudget.core.value.Money;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The orders that are in force on a day. */
public final class Orders {
    public static final Orders NONE = new Orders(List.of(), LocalDate.MIN);

    private final Map<GroupName, Order> boosts = new HashMap<>();
    private final Map<GroupName, Order> freezes = new HashMap<>();
    private @Nullable Order release;

    /** The orders are in the sequence in which they were given. */
    public Orders(Collection<Order> orders, LocalDate today) {
        for (Order order : orders) {
            switch (order.kind()) {
                case BOOST, ADVANCE -> boosts.put(requireNonNull(order.group()), order);
                case FREEZE -> freezes.put(requireNonNull(order.group()), order);
                case UNFREEZE -> freezes.remove(order.group());
                case RELEASE -> release = order;
                case RESUME -> release = null;
            }
        }
        boosts.values().removeIf(boost -> today.isAfter(requireNonNull(boost.until())));
    }

    public static Orders read(Records records, LocalDate today) {
        return new Orders(records.all(Order.SHELF).values(), today);
    }

    /** With boosted budgets. A boost never lowers one that has been raised past it since. */
    public Roster appliedTo(Roster roster) {
        return new Roster(roster.groups().stream()
                .map(group -> {
                    Money boosted = amount(group.name(), Order.Kind.BOOST);
                    return group.policy() == Keeping.CORE_LIMIT
                                    && boosted.exceeds(group.budget().perWeek())
                            ? group.with(Budget.weekly(boosted), group.policy())
                            : group;
                })
                .toList());
    }

    /** What a paced group may spend early. */
    public Money advance(GroupName group) {
        return amount(group, Order.Kind.ADVANCE);
    }

    public Optional<Order> freeze(GroupName group) {
        return Optional.ofNullable(freezes.get(group));
    }

    public Optional<Order> release() {
        return Optional.ofNullable(release);
    }

    private Money amount(GroupName group, Order.Kind kind) {
        Order boost = boosts.get(group);
        return boost != null && boost.kind() == kind ? boost.amount() : Money.ZERO;
    }
}
