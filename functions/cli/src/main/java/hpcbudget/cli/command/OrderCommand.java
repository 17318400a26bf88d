package hpcbudget.cli.command;

import hpcbudget.cli.site.Site;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.Roster;
import hpcbudget.core.order.Order;
import hpcbudget.core.status.Status;
import hpcbudget.core.store.Session;
import hpcbudget.core.value.BadInput;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.GroupName;
import hpcbudget.core.value.Money;
import hpcbudget.core.value.Text;
import hpcbudget.formats.input.Spelling;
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
            @Nullable GroupName group,
            Money amount,
            @Nullable LocalDate until) {
        Wish(Order.Kind kind, @Nullable GroupName group) {
            this(kind, group, Money.ZERO, null);
        }
    }

    abstract Wish wish(Roster roster, LocalDate today);

    @Override
    public Integer call() {
        EntryOptions.requireOneLine(reason);
        Optional<Instant> at = common.at(false);
        try (Site site = common.site()) {
            Instant now = at.orElseGet(common.console().clock()::instant);
            Wish wish = wish(site.settings().roster(DateRange.dayOf(now)), DateRange.dayOf(now));
            Order order = new Order(wish.kind(), wish.group(), wish.amount(), wish.until(), now, site.caller(), reason);
            try (Session session = Leases.await(site.store())) {
                order.record(session);
            }
            common.note("Recorded: " + order.request() + ".");
            Status status = site.run(at, false);
            // A QOS can go only once a first cycle has taken it off partitions and waiting jobs.
            return common.show(
                    wish.kind() == Order.Kind.RELEASE ? site.run(at, false).after(status) : status);
        }
    }

    static Group find(Roster roster, String name) {
        return roster.named(name)
                .orElseThrow(() -> new BadInput("there is no group " + Text.quote(name) + "; "
                        + Spelling.hint(
                                name,
                                roster.groups().stream()
                                        .map(group -> group.name().toString())
                                        .toList())));
    }
}
