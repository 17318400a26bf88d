package hpcbudget.core.cycle;

import hpcbudget.core.cluster.Snapshot;
import hpcbudget.core.corelimit.CoreLimitPolicy;
import hpcbudget.core.corelimit.Week;
import hpcbudget.core.cost.Leftover;
import hpcbudget.core.policy.Facts;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.reconcile.Proposal;
import hpcbudget.core.reconcile.Reconciler;
import hpcbudget.core.reconcile.Reconciliation;
import hpcbudget.core.status.GroupStatus;
import hpcbudget.core.status.Status;
import hpcbudget.core.store.Records;
import hpcbudget.core.store.Session;
import hpcbudget.core.store.Write;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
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
        Optional<Decisions.Proposed> last = Decisions.PROPOSED.read(session);
        Instant now =
                last.map(Decisions.Proposed::at).filter(trigger.at()::isBefore).orElse(trigger.at());

        Observation.View view =
                new Observation(settings, ports, session, now).view(until(halfwayTo(trigger.deadline())));
        Facts facts = view.facts();
        Decisions decisions = new Decisions(
                policies(session, facts),
                facts,
                last.map(Decisions.Proposed::proposals).orElse(List.of()));
        record(session, decisions, now);
        Reconciliation outcome = apply(session, decisions.proposals(), view.cluster(), trigger.dryRun());

        List<GroupStatus> groups = decisions.groups(
                outcome.rulings(),
                Status.SHELF.read(session).map(Status::groups).orElse(List.of()));
        List<Leftover.Amount> leftovers = facts.spend()
                .map(spend -> spend.leftovers(DateRange.sevenDaysBefore(DateRange.mondayOf(facts.today()))))
                .orElse(List.of());
        List<Problem> problems = Stream.of(
                        trigger.problems(), view.problems(), decisions.problems(), outcome.problems())
                .flatMap(List::stream)
                .toList();
        Status status =
                new Status(now, trigger.dryRun(), groups, leftovers, outcome.changes(), List.of(), 0).with(0, problems);
        return trigger.dryRun() ? status : announce(session, status, facts, trigger.deadline());
    }

    private List<Policy> policies(Records records, Facts facts) {
        Week lastWeek = Week.read(records, DateRange.mondayOf(facts.today()).minusWeeks(1));
        return List.of(new CoreLimitPolicy(settings.coreLimit(), lastWeek.latestLimits()));
    }

    private static void record(Session session, Decisions decisions, Instant now) {
        Week before = Week.read(session, DateRange.mondayOf(DateRange.dayOf(now)));
        Week after = before.with(decisions.coreLimits(now));
        Write proposed = Decisions.PROPOSED.put(new Decisions.Proposed(now, decisions.proposals()));
        session.commit(
                after.equals(before) ? List.of(proposed) : List.of(proposed, after.write(), Publication.due(after)));
    }

    private Reconciliation apply(
            Session session, List<Proposal> proposals, Optional<Snapshot> snapshot, boolean dryRun) {
        if (ports.cluster().isEmpty()) {
            return Reconciliation.blind(proposals, "no cluster is configured");
        }
        if (snapshot.isEmpty()) {
            return Reconciliation.blind(proposals, "the cluster could not be read");
        }
        Reconciler reconciler = new Reconciler(session, ports.cluster().get(), ports.wallClock());
        return dryRun ? reconciler.preview(proposals, snapshot.get()) : reconciler.reconcile(proposals, snapshot.get());
    }

    private Status announce(Session session, Status found, Facts facts, Instant deadline) {
        Status exported =
                found.with(0, new Publication(session, ports.exports(), until(halfwayTo(deadline))).publish());
        Status status = settings.mail()
                .map(rules -> new Notification(rules, ports.mailer(), session).send(exported, facts, until(deadline)))
                .orElse(exported);
        session.commit(List.of(Status.SHELF.put(status)));
        return status;
    }

    /** Work that can go on in the next cycle takes at most half of the time that is left, so that what follows it gets its turn. */
    private Instant halfwayTo(Instant deadline) {
        return deadline.minus(
                Duration.between(ports.wallClock().instant(), deadline).dividedBy(2));
    }

    private BooleanSupplier until(Instant deadline) {
        return () -> ports.wallClock().instant().isBefore(deadline);
    }
}
