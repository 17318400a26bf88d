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
        ActiveOrders orders = store.orders().activeOn(DateRange.dayOf(now));
        Settings inForce = orders.release().isPresent() ? settings.observing() : settings;
        CycleClusters clusters = CycleClusters.read(inForce, ports, store, DateRange.dayOf(now));
        store.cycles().begin(now);
        store.clusters().save(clusters.register());

        // A dry run holds no lease, so the cycle that it sees may only be under way.
        List<Problem> known = Stream.concat(
                        trigger.problems().stream(),
                        last.filter(marker -> !trigger.dryRun()).flatMap(CycleMarker::interruption).stream())
                .toList();
        Optional<CycleStatus> before = store.cycles().status();
        CycleSteps steps = new CycleSteps(
                inForce,
                ports,
                store,
                clusters,
                orders,
                new Trigger(now, trigger.scope(), trigger.deadline(), known),
                before);
        boolean whole = trigger.scope() != Trigger.Scope.RESIZE;
        CycleStatus status = whole ? steps.whole() : steps.machinesOnly();

        store.cycles()
                .end(
                        now,
                        whole
                                ? status
                                : before.map(earlier -> earlier.resized(status)).orElse(status));
        return status;
    }
}
