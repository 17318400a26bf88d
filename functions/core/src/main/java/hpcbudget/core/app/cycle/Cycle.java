package hpcbudget.core.app.cycle;

import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.CycleMarker;
import hpcbudget.core.app.repository.Repositories;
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

    /** Runs under the caller's lease. A dry run writes only to memory, so it needs none: give it a {@link DryRunSession}. */
    public CycleStatus run(StoreSession session, Trigger trigger) {
        Repositories store = new Repositories(session);
        Optional<CycleMarker> last = store.cycles().marker();
        Instant now = last.map(CycleMarker::at).filter(trigger.at()::isBefore).orElse(trigger.at());
        store.cycles().begin(now);

        // A dry run holds no lease, so the cycle that it sees may only be under way.
        List<Problem> known = Stream.concat(
                        trigger.problems().stream(),
                        last.filter(marker -> !trigger.dryRun()).flatMap(CycleMarker::interruption).stream())
                .toList();
        ActiveOrders orders = store.orders().activeOn(DateRange.dayOf(now));
        CycleSteps steps = new CycleSteps(
                orders.release().isPresent() ? settings.observing() : settings,
                ports,
                store,
                orders,
                new Trigger(now, trigger.scope(), trigger.deadline(), known));
        Optional<CycleStatus> before = store.cycles().status();
        boolean whole = trigger.scope() != Trigger.Scope.RESIZE;
        CycleStatus status =
                whole ? steps.whole(before.map(CycleStatus::groups).orElse(List.of())) : steps.machinesOnly();

        store.cycles()
                .end(
                        now,
                        whole
                                ? status
                                : before.map(earlier -> earlier.resized(status)).orElse(status));
        return status;
    }
}
