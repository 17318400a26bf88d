package hpcbudget.core.cycle;

import hpcbudget.core.allocation.Allocation;
import hpcbudget.core.allocation.AllocationPolicy;
import hpcbudget.core.corelimit.CoreLimitPolicy;
import hpcbudget.core.corelimit.Week;
import hpcbudget.core.freeze.FreezePolicy;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.order.Orders;
import hpcbudget.core.paced.PacedPolicy;
import hpcbudget.core.policy.Facts;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.reconcile.Proposal;
import hpcbudget.core.reconcile.Reconciler;
import hpcbudget.core.reconcile.Reconciliation;
import hpcbudget.core.resize.Resizing;
import hpcbudget.core.status.GroupStatus;
import hpcbudget.core.status.Queues;
import hpcbudget.core.status.Status;
import hpcbudget.core.store.Session;
import hpcbudget.core.store.Write;
import hpcbudget.core.terms.Terms;
import hpcbudget.core.userlimit.UserLimitPolicy;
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
        Orders orders = Orders.read(session, DateRange.dayOf(now));
        return (orders.release().isPresent() ? new Cycle(settings.observing(), ports) : this)
                .run(
                        session,
                        trigger,
                        now,
                        orders,
                        last.map(Decisions.Proposed::proposals).orElse(List.of()));
    }

    private Status run(Session session, Trigger trigger, Instant now, Orders orders, List<Proposal> lastProposals) {

        Optional<Status> before = Status.SHELF.read(session);
        boolean whole = trigger.scope() != Trigger.Scope.RESIZE;

        Observation observation = new Observation(settings, ports, session, orders, now);
        Observation.View view =
                whole ? observation.view(until(halfwayTo(trigger.deadline()))) : observation.clusterOnly();
        Facts facts = view.facts();

        Decisions decisions = whole
                ? Decisions.of(policies(session, facts), facts, lastProposals)
                : Decisions.repeating(facts, lastProposals);
        Optional<Resizing> resizing = ResizeStep.take(settings, session, ports.catalogue(), facts.cluster(), now);
        List<Proposal> proposals = Stream.concat(
                        decisions.proposals().stream(),
                        ResizeStep.proposals(settings, resizing, lastProposals).stream())
                .toList();
        record(session, new Decisions.Proposed(now, proposals), decisions.coreLimits(now));

        Optional<Reconciler> reconciler = facts.cluster()
                .map(snapshot -> new Reconciler(session, ports.cluster().orElseThrow(), snapshot, ports.wallClock()));
        Reconciliation outcome = reconciler
                .map(each -> trigger.dryRun() ? each.preview(proposals) : each.reconcile(proposals))
                .orElseGet(() -> Reconciliation.blind(
                        proposals,
                        ports.cluster().isEmpty() ? "no cluster is configured" : "the cluster could not be read"));
        List<GroupStatus> groups = whole
                ? decisions.groups(outcome.rulings(), before.map(Status::groups).orElse(List.of()))
                : List.of();
        Queues queues =
                reconciler.map(each -> Queues.of(each.cluster(), groups)).orElse(Queues.UNKNOWN);
        List<Problem> afterwards = reconciler
                .filter(each -> !trigger.dryRun())
                .map(each -> new Aftercare(each, groups, now)
                        .carryOut(
                                resizing.map(Resizing::errands).orElse(List.of()),
                                whole ? Optional.of(queues) : Optional.empty(),
                                facts.cpusPerCore()))
                .orElse(List.of());

        Status status = new Status(
                now,
                trigger.dryRun(),
                groups,
                facts.spend()
                        .map(spend -> spend.leftovers(DateRange.sevenDaysBefore(DateRange.mondayOf(facts.today()))))
                        .orElse(List.of()),
                ResizeStep.size(settings, resizing).orElse(null),
                queues,
                outcome.changes(),
                Stream.of(
                                trigger.problems(),
                                view.problems(),
                                decisions.problems(),
                                resizing.map(Resizing::problems).orElse(List.of()),
                                outcome.problems(),
                                afterwards)
                        .flatMap(List::stream)
                        .toList(),
                0);
        if (trigger.dryRun()) {
            return status;
        }
        Status exported = whole
                ? status.with(
                        0,
                        new Publication(session, ports.exports(), until(halfwayTo(trigger.deadline())))
                                .publish(status.today(), () -> LiveStudy.of(settings, session, status)))
                : status;
        Status sent = settings.mail()
                .map(rules -> new Notification(rules, settings.paced(), ports.mailer(), session)
                        .send(
                                exported,
                                facts,
                                resizing.map(Resizing::stopped).orElse(List.of()),
                                whole,
                                until(trigger.deadline())))
                .orElse(exported);
        session.commit(List.of(Status.SHELF.put(
                whole ? sent : before.map(earlier -> earlier.resized(sent)).orElse(sent))));
        return sent;
    }

    private List<Policy> policies(Session session, Facts facts) {
        LocalDate today = facts.today();
        Week lastWeek = Week.read(session, DateRange.mondayOf(today).minusWeeks(1));
        Terms<BudgetRow> budgets =
                Terms.accept(session, BudgetRow.SHELF, new BudgetRow.Version(settings.budgets()), today);
        List<Policy> policies = new ArrayList<>(List.of(
                new FreezePolicy(),
                new UserLimitPolicy(settings.userLimits()),
                new CoreLimitPolicy(settings.coreLimit(), lastWeek.latestLimits())));
        settings.paced().ifPresent(rules -> policies.add(new PacedPolicy(rules, budgets, today)));
        policies.add(new AllocationPolicy(Terms.accept(
                session,
                Allocation.SHELF,
                new Allocation.Version(settings.allocations().rows()),
                today)));
        return policies;
    }

    private static void record(Session session, Decisions.Proposed proposed, List<Week.Decision> coreLimits) {
        Week before = Week.read(session, DateRange.mondayOf(DateRange.dayOf(proposed.at())));
        Week after = before.with(coreLimits);
        Write proposals = Decisions.PROPOSED.put(proposed);
        session.commit(
                after.equals(before)
                        ? List.of(proposals)
                        : Stream.concat(Stream.of(proposals), after.writes().stream())
                                .toList());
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
