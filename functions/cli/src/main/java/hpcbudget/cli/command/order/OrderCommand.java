package hpcbudget.cli.command.order;

import static java.util.Objects.requireNonNull;

import hpcbudget.cli.command.ledger.EntryOptions;
import hpcbudget.cli.site.Installation;
import hpcbudget.cli.site.Leases;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.ActiveOrders;
import hpcbudget.core.group.AdminOrder;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.store.StoreSession;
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

    final GlobalOptions common;

    OrderCommand(GlobalOptions common) {
        this.common = common;
    }

    /** What is to be ordered. It may refuse with {@link BadInputException}. */
    record OrderInput(
            AdminOrder.Kind kind,
            @Nullable Group group,
            Money amount,
            @Nullable LocalDate until) {
        OrderInput(AdminOrder.Kind kind, @Nullable Group group) {
            this(kind, group, Money.ZERO, null);
        }

        /** Whether it would lift something that is not there. */
        boolean idle(ActiveOrders orders) {
            return (kind == AdminOrder.Kind.RESUME && orders.release().isEmpty())
                    || (kind == AdminOrder.Kind.UNFREEZE
                            && orders.freeze(requireNonNull(group)).isEmpty());
        }
    }

    abstract OrderInput input(GroupDirectory roster, LocalDate today);

    @Override
    public Integer call() {
        EntryOptions.requireOneLine(reason);
        Optional<Instant> at = common.at(false);
        try (Installation site = common.site()) {
            Instant now = common.timeOfRecord();
            OrderInput input = input(site.settings().roster(DateRange.dayOf(now)), DateRange.dayOf(now));
            record(site, input, now);
            CycleStatus status = site.run(at, false);
            // A QOS can go only once a first cycle has taken it off partitions and waiting jobs.
            return common.show(
                    input.kind() == AdminOrder.Kind.RELEASE
                            ? site.run(at, false).after(status)
                            : status);
        }
    }

    private void record(Installation site, OrderInput input, Instant now) {
        Optional<Group> group = Optional.ofNullable(input.group());
        String caller = site.caller();
        try (StoreSession session = Leases.await(site.store())) {
            ActiveOrders orders = ActiveOrders.read(session, DateRange.dayOf(now));
            AdminOrder order = new AdminOrder(
                    input.kind(),
                    group.map(Group::name).orElse(null),
                    group.map(Group::account).orElse(null),
                    input.amount(),
                    input.until(),
                    orders.timeForAnother(now),
                    caller,
                    reason);
            if (input.idle(orders)) {
                common.note("There is no need to " + order.request() + ", so nothing is recorded.");
            } else {
                order.record(session);
                common.note("Recorded: " + order.request() + ".");
            }
        }
    }
}
