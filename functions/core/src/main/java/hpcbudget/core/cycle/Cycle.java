package hpcbudget.core.cycle;

import hpcbudget.core.order.Orders;
import hpcbudget.core.settings.Settings;
import hpcbudget.core.status.Status;
import hpcbudget.core.store.Session;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.Problem;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The control cycle. It works out what is due from the time and the store, so a repeated run changes nothing. */
public final class Cycle {
    private final Settings settings;
    private final Ports ports;

    public Cycle(Settings settings, Ports ports) {
        this.settings = settings;
        this.ports = ports;
    }

    /** Runs under the caller's lease. A dry run writes only to memory, so it needs none: give it a {@link Draft}. */
    public Status run(Session session, Trigger trigger) {
        Optional<Turn> last = Turn.SHELF.read(session);
        Instant now = last.map(Turn::at).filter(trigger.at()::isBefore).orElse(trigger.at());
        session.commit(List.of(Turn.SHELF.put(new Turn(now, false))));

        // A dry run holds no lease, so the turn that it sees may only be under way.
        List<Problem> known = Stream.concat(
                        trigger.problems().stream(),
                        last.filter(turn -> !trigger.dryRun()).flatMap(Turn::interruption).stream())
                .toList();
        Orders orders = Orders.read(session, DateRange.dayOf(now));
        Pass pass = new Pass(
                orders.release().isPresent() ? settings.observing() : settings,
                ports,
                session,
                orders,
                new Trigger(now, trigger.scope(), trigger.deadline(), known));
        Optional<Status> before = Status.SHELF.read(session);
        boolean whole = trigger.scope() != Trigger.Scope.RESIZE;
        Status status = whole ? pass.whole(before.map(Status::groups).orElse(List.of())) : pass.machinesOnly();

        session.commit(List.of(
                Status.SHELF.put(
                        whole
                                ? status
                                : before.map(earlier -> earlier.resized(status)).orElse(status)),
                Turn.SHELF.put(new Turn(now, true))));
        return status;
    }
}
