package hpcbudget.cli.command;

import static java.util.Objects.requireNonNull;

import hpcbudget.cli.site.Site;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.Roster;
import hpcbudget.core.order.Order;
import hpcbudget.core.order.Orders;
import hpcbudget.core.status.Status;
import hpcbudget.core.store.Session;
import hpcbudget.core.value.BadInput;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.Money;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that gives an order: it records who and why, and runs a cycle so that the order takes effect at once. */
abstract class OrderCommand implements Callable<Integer> {
    @Option(names = "--reason", required = true, description = "Why, for the record.")
    private String reason = "";

    final Common common;

    OrderCommand(Common common) {
        this.common = common;
    }

    /** What is to be ordered. It may refuse with {@link BadInput}. */
    record Wish(
            Order.Kind kind,
            @Nullable Group group,
            Money amount,
            @Nullable LocalDate until) {
        Wish(Order.Kind kind, @Nullable Group group) {
            this(kind, group, Money.ZERO, null);
        }

        /** Whether it would lift something that is not there. */
        boolean idle(Orders orders) {
            return (kind == Order.Kind.RESUME && orders.release().isEmpty())
                    || (kind == Order.Kind.UNFREEZE
                            && orders.freeze(requireNonNull(group)).isEmpty());
        }
    }

    abstract Wish wish(Roster roster, LocalDate today);

    @Override
    public Integer call() {
        EntryOptions.requireOneLine(reason);
        Optional<Instant> at = common.at(false);
        try (Site site = common.site()) {
            Instant now = common.timeOfRecord();
            Wish wish = wish(site.settings().roster(DateRange.dayOf(now)), DateRange.dayOf(now));
            record(site, wish, now);
            Status status = site.run(at, false);
            // A QOS can go only once a first cycle has taken it off partitions and waiting jobs.
            return common.show(
                    wish.kind() == Order.Kind.RELEASE ? site.run(at, false).after(status) : status);
        }
    }

    private void record(Site site, Wish wish, Instant now) {
        Optional<Group> group = Optional.ofNullable(wish.group());
        String caller = site.caller();
        try (Session session = Leases.await(site.store())) {
            Orders orders = Orders.read(session, DateRange.dayOf(now));
            Order order = new Order(
                    wish.kind(),
                    group.map(Group::name).orElse(null),
                    group.map(Group::account).orElse(null),
                    wish.amount(),
                    wish.until(),
                    orders.timeForAnother(now),
                    caller,
                    reason);
            if (wish.idle(orders)) {
                common.note("There is no need to " + order.request() + ", so nothing is recorded.");
            } else {
                order.record(session);
                common.note("Recorded: " + order.request() + ".");
            }
        }
    }
}
