package hpcbudget.core.app.cycle;

import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.portal.PageStep;
import hpcbudget.core.app.portal.SubmissionStep;
import hpcbudget.core.app.repository.CycleMarker;
import hpcbudget.core.app.repository.RepairingSession;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.app.service.Outbox;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.ActiveOrders;
import hpcbudget.core.report.mail.MailRules;
import hpcbudget.core.report.mail.Notice;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.HeldJobs;
import hpcbudget.core.store.DamagedRecordException;
import hpcbudget.core.store.DryRunSession;
import hpcbudget.core.store.StoreSession;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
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
        RepairingSession repairing = new RepairingSession(session);
        Repositories store = new Repositories(repairing);
        try {
            return run(store, trigger, repairing::repairs);
        } catch (DamagedRecordException damage) {
            return refuse(
                    store,
                    trigger,
                    List.of(),
                    damage.problem(
                            "It may concern any group, so the cycle went no further, and the limits in Slurm stay as they are."));
        }
    }

    private CycleStatus run(Repositories store, Trigger trigger, Supplier<List<Problem>> repairs) {
        Optional<CycleMarker> last = store.cycles().marker();
        Instant now = last.map(CycleMarker::at).filter(trigger.at()::isBefore).orElse(trigger.at());
        Settings inForce =
                store.orders().activeOn(DateRange.dayOf(now)).release().isPresent() ? settings.observing() : settings;
        CycleClusters clusters =
                CycleClusters.read(inForce, ports, store, trigger.scope(), now).withoutWrongClocks();
        Optional<Problem> refusal = clusters.refusal(now, last);
        if (refusal.isPresent()) {
            return refuse(store, trigger, clusters.all(), refusal.get());
        }
        if (trigger.scope() == Trigger.Scope.ALL) {
            Trigger dryRun = new Trigger(now, Trigger.Scope.DRY_RUN, trigger.deadline(), List.of());
            new SubmissionStep(settings, ports, store, now, () -> run(store.dryRun(), dryRun, List::of)).carryOut();
        }
        ActiveOrders orders = store.orders().activeOn(DateRange.dayOf(now));
        store.cycles().begin(now);
        // Read now, so that any repair of them is known before the letters are written.
        settings.mail().ifPresent(rules -> store.mail().check());
        store.clusters().save(clusters.register());

        // A dry run holds no lease, so the cycle that it sees may only be under way.
        List<Problem> known = Stream.concat(
                        trigger.problems().stream(),
                        last.filter(marker -> !trigger.dryRun()).flatMap(CycleMarker::interruption).stream())
                .toList();
        Optional<CycleStatus> before = store.cycles().status();
        store.noticeRenames(before, settings.directory(DateRange.dayOf(now)), now);
        Trigger due = new Trigger(now, trigger.scope(), trigger.deadline(), known);
        CycleSteps steps =
                new CycleSteps(inForce, ports, store, clusters.provisioned(orders, due), orders, due, before, repairs);
        boolean whole = trigger.scope() != Trigger.Scope.RESIZE;
        CycleStatus status = whole ? steps.whole() : steps.machinesOnly();

        store.cycles()
                .end(
                        now,
                        whole
                                ? status
                                : before.map(earlier -> earlier.resized(status)).orElse(status));
        if (trigger.scope() == Trigger.Scope.ALL) {
            PageStep.afterCycle(settings, store, status);
        }
        return status;
    }

    /** Tells the administrator, and marks the last figures as old. A store with none is left as it is, so that it can be restored into. */
    private CycleStatus refuse(Repositories store, Trigger trigger, List<CycleCluster> clusters, Problem refusal) {
        List<Problem> problems = Stream.concat(
                        Stream.of(refusal),
                        clusters.stream()
                                .flatMap(cluster ->
                                        cluster.naming(cluster.reading().problems()).stream()))
                .toList();
        Optional<CycleStatus> before = store.cycles().status();
        CycleStatus status = new CycleStatus(
                before.map(CycleStatus::at).orElse(trigger.at()),
                trigger.dryRun(),
                before.map(CycleStatus::groups).orElse(List.of()).stream()
                        .map(GroupStatus::outdated)
                        .toList(),
                before.map(CycleStatus::unallocated).orElse(List.of()),
                null,
                HeldJobs.UNKNOWN,
                List.of(),
                problems,
                0,
                before.map(CycleStatus::clusters).orElse(List.of()));
        if (before.isPresent()) {
            store.cycles().save(status);
        }
        if (trigger.dryRun() || settings.mail().isEmpty()) {
            return status;
        }
        MailRules rules = settings.mail().get();
        Outbox outbox = new Outbox(store.mail(), notAheadOfSlurm(trigger.at(), clusters));
        outbox.post(List.of(Notice.of(refusal, rules.admin())), rules.from());
        Outbox.Delivery delivery =
                outbox.deliver(ports.mailer(), () -> ports.wallClock().instant().isBefore(trigger.deadline()));
        return status.with(delivery.sent(), delivery.problems());
    }

    private static Instant notAheadOfSlurm(Instant at, List<CycleCluster> clusters) {
        return clusters.stream()
                .flatMap(cluster -> cluster.snapshot().stream())
                .flatMap(seen -> seen.reading().clock().stream())
                .filter(at::isAfter)
                .findFirst()
                .orElse(at);
    }
}
