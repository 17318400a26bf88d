package hpcbudget.core.group;

import static java.util.Comparator.naturalOrder;
import static java.util.Objects.requireNonNull;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** The orders that are in force on a day. */
public final class ActiveOrders {
    public static final ActiveOrders NONE = new ActiveOrders(List.of(), LocalDate.MIN);

    private final List<AdminOrder> orders;
    private final LocalDate today;

    /** For a group's name and for its account, the place in the list of the latest order. */
    private final Map<Object, Integer> boosts = new HashMap<>();

    private final Map<Object, Integer> freezes = new HashMap<>();

    /** For each account, its boosts and advances, the latest first. */
    private final Map<AccountName, Deque<AdminOrder>> boostsOf = new HashMap<>();

    private final Map<AccountName, List<AdminOrder>> freezesOf = new HashMap<>();
    private @Nullable AdminOrder release;

    /** The orders are in the sequence in which they were given. */
    public ActiveOrders(Collection<AdminOrder> orders, LocalDate today) {
        this.orders = List.copyOf(orders);
        this.today = today;
        for (int place = 0; place < orders.size(); place++) {
            AdminOrder order = this.orders.get(place);
            switch (order.kind()) {
                case BOOST, ADVANCE -> {
                    note(boosts, order, place);
                    boostsOf.computeIfAbsent(requireNonNull(order.account()), unused -> new ArrayDeque<>())
                            .push(order);
                }
                case FREEZE, UNFREEZE, RETIRE -> {
                    note(freezes, order, place);
                    freezesOf
                            .computeIfAbsent(requireNonNull(order.account()), unused -> new ArrayList<>())
                            .add(order);
                }
                case RELEASE -> release = order;
                case RESUME -> release = null;
            }
        }
    }

    /** With boosted budgets. A boost never lowers one that has been raised past it since. */
    public GroupDirectory appliedTo(GroupDirectory directory) {
        return new GroupDirectory(directory.groups().stream()
                .map(group -> {
                    Money boosted = amount(group, AdminOrder.Kind.BOOST);
                    return group.policy() == PolicyType.CORE_LIMIT
                                    && boosted.exceeds(group.budget().perWeek())
                            ? group.with(Budget.weekly(boosted), group.policy())
                            : group;
                })
                .toList());
    }

    /** What a paced group may spend early. */
    public Money advance(Group group) {
        return amount(group, AdminOrder.Kind.ADVANCE);
    }

    /** The last boost or advance that the group was given, whether or not it has run out. */
    public Optional<AdminOrder> lastBoost(Group group) {
        return latest(boosts, group);
    }

    /** The last freeze or unfreeze. */
    public Optional<AdminOrder> lastFreeze(Group group) {
        return latest(freezes, group);
    }

    /** A boost holds from the day that it was given through its last, or until the day before another replaces it. */
    Money highestBoost(Group group, DateRange days) {
        Money highest = Money.ZERO;
        LocalDate replaced = LocalDate.MAX;
        for (AdminOrder order : boostsOf.getOrDefault(group.account(), new ArrayDeque<>())) {
            LocalDate given = DateRange.dayOf(order.at());
            DateRange held =
                    new DateRange(given, DateRange.earlier(requireNonNull(order.until()), replaced.minusDays(1)));
            if (order.kind() == AdminOrder.Kind.BOOST
                    && held.overlaps(days)
                    && order.amount().exceeds(highest)) {
                highest = order.amount();
            }
            replaced = given;
        }
        return highest;
    }

    public Optional<AdminOrder> freeze(Group group) {
        return lastFreeze(group).filter(AdminOrder::stopsGroup);
    }

    public Optional<AdminOrder> retirement(Group group) {
        return freeze(group).filter(order -> order.kind() == AdminOrder.Kind.RETIRE);
    }

    public boolean frozenDuring(Group group, DateRange days) {
        boolean frozen = false;
        for (AdminOrder order : freezesOf.getOrDefault(group.account(), List.of())) {
            LocalDate given = DateRange.dayOf(order.at());
            if (!given.isAfter(days.last())) {
                frozen = order.stopsGroup() || (frozen && days.contains(given));
            }
        }
        return frozen;
    }

    public Optional<AdminOrder> release() {
        return Optional.ofNullable(release);
    }

    /** The time for a new order, which is never before that of the last. */
    public Instant timeForAnother(Instant wanted) {
        return orders.stream().map(AdminOrder::at).reduce(wanted, BinaryOperator.maxBy(naturalOrder()));
    }

    private Money amount(Group group, AdminOrder.Kind kind) {
        return lastBoost(group)
                .filter(order -> order.kind() == kind && !today.isAfter(requireNonNull(order.until())))
                .map(AdminOrder::amount)
                .orElse(Money.ZERO);
    }

    private Optional<AdminOrder> latest(Map<Object, Integer> places, Group group) {
        int place = Math.max(places.getOrDefault(group.name(), -1), places.getOrDefault(group.account(), -1));
        return place < 0 ? Optional.empty() : Optional.of(orders.get(place));
    }

    private static void note(Map<Object, Integer> places, AdminOrder order, int place) {
        places.put(requireNonNull(order.group()), place);
        places.put(requireNonNull(order.account()), place);
    }

    /** The freezes of groups that are no longer in the directory, by name or by account. */
    public List<AdminOrder> freezesOutside(GroupDirectory directory) {
        return freezes.values().stream()
                .distinct()
                .sorted()
                .map(orders::get)
                .filter(order -> {
                    Group gone = groupOf(order);
                    return directory.named(gone.name()).isEmpty()
                            && directory.withAccount(gone.account().name()).isEmpty()
                            && freeze(gone).equals(Optional.of(order));
                })
                .toList();
    }

    /** All that an order still says of its group. */
    public static Group groupOf(AdminOrder order) {
        return Group.withoutBudget(
                requireNonNull(order.group()), requireNonNull(order.account()), List.of(), Mode.ENFORCE);
    }
}
