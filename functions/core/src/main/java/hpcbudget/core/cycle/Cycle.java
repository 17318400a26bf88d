package hpcbudget.core.cycle;

import hpcbudget.core.allocation.Allocation;
import hpcbudget.core.allocation.AllocationPolicy;
import hpcbudget.core.corelimit.CoreLimitPolicy;
import hpcbudget.core.corelimit.Week;
import hpcbudget.core.cost.Leftover;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.paced.PacedPolicy;
import hpcbudget.core.policy.Facts;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.reconcile.Reconciler;
import hpcbudget.core.reconcile.Reconciliation;
import hpcbudget.core.status.GroupStatus;
import hpcbudget.core.status.Status;
import hpcbudget.core.store.Session;
import hpcbudget.core.store.Write;
import hpcbudget.core.terms.Terms;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.Problem;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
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
        Optional<Reconciler> reconciler = facts.cluster()
                .map(snapshot -> new Reconciler(session, ports.cluster().orElseThrow(), snapshot, ports.wallClock()));
        Reconciliation outcome = reconciler
                .map(each ->
                        trigger.dryRun() ? each.preview(decisions.proposals()) : each.reconcile(decisions.proposals()))
                .orElseGet(() -> Reconciliation.blind(
                        decisions.proposals(),
                        ports.cluster().isEmpty() ? "no cluster is configured" : "the cluster could not be read"));

        List<GroupStatus> groups = decisions.groups(
                outcome.rulings(),
                Status.SHELF.read(session).map(Status::groups).orElse(List.of()));
        List<Problem> afterwards = reconciler
                .filter(each -> !trigger.dryRun())
                .map(each -> new Aftercare(each, groups, now)
                        .carryOut(facts.cpusPerCore().orElse(1)))
                .orElse(List.of());
        List<Leftover.Amount> leftovers = facts.spend()
                .map(spend -> spend.leftovers(DateRange.sevenDaysBefore(DateRange.mondayOf(facts.today()))))
                .orElse(List.of());
        List<Problem> problems = Stream.of(
                        trigger.problems(), view.problems(), decisions.problems(), outcome.problems(), afterwards)
                .flatMap(List::stream)
                .toList();
        Status status =
                new Status(now, trigger.dryRun(), groups, leftovers, outcome.changes(), List.of(), 0).with(0, problems);
        return trigger.dryRun() ? status : announce(session, status, facts, trigger.deadline());
    }

    private List<Policy> policies(Session session, Facts facts) {
        LocalDate today = facts.today();
        Week lastWeek = Week.read(session, DateRange.mondayOf(today).minusWeeks(1));
        Terms<BudgetRow> budgets =
                Terms.accept(session, BudgetRow.SHELF, new BudgetRow.Version(settings.budgets()), today);
        List<Policy> policies =
                new ArrayList<>(List.of(new CoreLimitPolicy(settings.coreLimit(), lastWeek.latestLimits())));
        settings.paced().ifPresent(rules -> policies.add(new PacedPolicy(rules, budgets, today)));
        policies.add(new AllocationPolicy(Terms.accept(
                session,
                Allocation.SHELF,
                new Allocation.Version(settings.allocations().rows()),
                today)));
        return policies;
    }

    private static void record(Session session, Decisions decisions, Instant now) {
        Week before = Week.read(session, DateRange.mondayOf(DateRange.dayOf(now)));
        Week after = before.with(decisions.coreLimits(now));
        Write proposed = Decisions.PROPOSED.put(new Decisions.Proposed(now, decisions.proposals()));
        session.commit(
                after.equals(before) ? List.of(proposed) : List.of(proposed, after.write(), Publication.due(after)));
    }

    private Status announce(Session session, Status found, Facts facts, Instant deadline) {
        Status exported = found.with(
                0,
                new Publication(session, ports.exports(), until(halfwayTo(deadline)))
                        .publish(found.today(), () -> LiveStudy.of(settings, session, found)));
        Status status = settings.mail()
                .map(rules -> new Notification(rules, settings.paced(), ports.mailer(), session)
                        .send(exported, facts, until(deadline)))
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
