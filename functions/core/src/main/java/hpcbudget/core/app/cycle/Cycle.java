package hpcbudget.core.app.cycle;

import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.CycleMarker;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.ActiveOrders;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.store.StoreSession;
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
    public CycleStatus run(StoreSession session, Trigger trigger) {
        Optional<CycleMarker> last = CycleMarker.SHELF.read(session);
        Instant now = last.map(CycleMarker::at).filter(trigger.at()::isBefore).orElse(trigger.at());
        session.commit(List.of(CycleMarker.SHELF.put(new CycleMarker(now, false))));

        // A dry run holds no lease, so the turn that it sees may only be under way.
        List<Problem> known = Stream.concat(
                        trigger.problems().stream(),
                        last.filter(turn -> !trigger.dryRun()).flatMap(CycleMarker::interruption).stream())
                .toList();
        ActiveOrders orders = ActiveOrders.read(session, DateRange.dayOf(now));
        CycleSteps pass = new CycleSteps(
                orders.release().isPresent() ? settings.observing() : settings,
                ports,
                session,
                orders,
                new Trigger(now, trigger.scope(), trigger.deadline(), known));
        Optional<CycleStatus> before = CycleStatus.SHELF.read(session);
        boolean whole = trigger.scope() != Trigger.Scope.RESIZE;
        CycleStatus status =
                whole ? pass.whole(before.map(CycleStatus::groups).orElse(List.of())) : pass.machinesOnly();

        session.commit(List.of(
                CycleStatus.SHELF.put(
                        whole
                                ? status
                                : before.map(earlier -> earlier.resized(status)).orElse(status)),
                CycleMarker.SHELF.put(new CycleMarker(now, true))));
        return status;
    }
}
