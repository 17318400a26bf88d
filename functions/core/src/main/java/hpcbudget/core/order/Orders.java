package hpcbudget.core.order;

import static java.util.Comparator.naturalOrder;
import static java.util.Objects.requireNonNull;

import hpcbudget.core.group.Budget;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.Keeping;
import hpcbudget.core.group.Roster;
import hpcbudget.core.store.Records;
import hpcbudget.core.value.Money;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** The orders that are in force on a day. */
public final class Orders {
    public static final Orders NONE = new Orders(List.of(), LocalDate.MIN);

    private final List<Order> orders;
    private final LocalDate today;

    /** For a group's name and for its account, the place in the list of the latest order. */
    private final Map<Object, Integer> boosts = new HashMap<>();

    private final Map<Object, Integer> freezes = new HashMap<>();
    private @Nullable Order release;

    /** The orders are in the sequence in which they were given. */
    public Orders(Collection<Order> orders, LocalDate today) {
        this.orders = List.copyOf(orders);
        this.today = today;
        for (int place = 0; place < orders.size(); place++) {
            Order order = this.orders.get(place);
            switch (order.kind()) {
                case BOOST, ADVANCE -> note(boosts, order, place);
                case FREEZE, UNFREEZE -> note(freezes, order, place);
                case RELEASE -> release = order;
                case RESUME -> release = null;
            }
        }
    }

    public static Orders read(Records records, LocalDate today) {
        return new Orders(records.all(Order.SHELF).values(), today);
    }

    /** With boosted budgets. A boost never lowers one that has been raised past it since. */
    public Roster appliedTo(Roster roster) {
        return new Roster(roster.groups().stream()
                .map(group -> {
                    Money boosted = amount(group, Order.Kind.BOOST);
                    return group.policy() == Keeping.CORE_LIMIT
                                    && boosted.exceeds(group.budget().perWeek())
                            ? group.with(Budget.weekly(boosted), group.policy())
                            : group;
                })
                .toList());
    }

    /** What a paced group may spend early. */
    public Money advance(Group group) {
        return amount(group, Order.Kind.ADVANCE);
    }

    public Optional<Order> freeze(Group group) {
        return latest(freezes, group).filter(order -> order.kind() == Order.Kind.FREEZE);
    }

    public Optional<Order> release() {
        return Optional.ofNullable(release);
    }

    /** The time for a new order, which is never before that of the last. */
    public Instant timeForAnother(Instant wanted) {
        return orders.stream().map(Order::at).reduce(wanted, BinaryOperator.maxBy(naturalOrder()));
    }

    private Money amount(Group group, Order.Kind kind) {
        return latest(boosts, group)
                .filter(order -> order.kind() == kind && !today.isAfter(requireNonNull(order.until())))
                .map(Order::amount)
                .orElse(Money.ZERO);
    }

    private Optional<Order> latest(Map<Object, Integer> places, Group group) {
        int place = Math.max(places.getOrDefault(group.name(), -1), places.getOrDefault(group.account(), -1));
        return place < 0 ? Optional.empty() : Optional.of(orders.get(place));
    }

    private static void note(Map<Object, Integer> places, Order order, int place) {
        places.put(requireNonNull(order.group()), place);
        places.put(requireNonNull(order.account()), place);
    }
}
