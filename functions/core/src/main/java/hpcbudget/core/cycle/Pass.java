package hpcbudget.core.cycle;

import hpcbudget.core.allocation.NodeFailureRefunds;
import hpcbudget.core.corelimit.Week;
import hpcbudget.core.cost.Leftover;
import hpcbudget.core.entry.Entries;
import hpcbudget.core.order.Orders;
import hpcbudget.core.policy.Facts;
import hpcbudget.core.reconcile.Proposal;
import hpcbudget.core.settings.Settings;
import hpcbudget.core.status.GroupStatus;
import hpcbudget.core.status.Queues;
import hpcbudget.core.status.Status;
import hpcbudget.core.store.Session;
import hpcbudget.core.store.Write;
import hpcbudget.core.study.LiveStudy;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** The steps of one cycle, in order: observe, refund, decide, record, apply, publish, notify. */
final class Pass {
    private final Settings settings;
    private final Ports ports;
    private final Session session;
    private final Trigger trigger;
    private final Observation observation;
    private final List<Proposal> lastProposals;

    Pass(Settings settings, Ports ports, Session session, Orders orders, Trigger trigger) {
        this.settings = settings;
        this.ports = ports;
        this.session = session;
        this.trigger = trigger;
        this.observation = new Observation(settings, ports, session, orders, trigger.at());
        this.lastProposals = Proposed.read(session);
    }

    /** A group that cannot be worked out keeps its figures from before. */
    Status whole(List<GroupStatus> before) {
        Facts facts = refund(observation.everything(halfTheTimeLeft()));
        Decisions decisions = Decisions.of(Policies.of(settings, session, facts.today()), facts, lastProposals);
        ResizeStep resize = ResizeStep.take(settings, session, ports.catalogue(), facts, lastProposals);
        Enforcement enforcement = enforce(facts, decisions, resize);

        List<GroupStatus> groups = decisions.groups(enforcement.rulings(), before);
        Queues queues = enforcement.queues(groups, resize.resizing());
        enforcement.followUp(aftercare -> aftercare.forGroups(groups, queues, facts.cpusPerCore()), resize.errands());
        List<Leftover.Amount> leftovers = facts.spend()
                .map(spend -> spend.leftovers(DateRange.sevenDaysBefore(DateRange.mondayOf(facts.today()))))
                .orElse(List.of());
        Status status = new Status(
                trigger.at(),
                trigger.dryRun(),
                groups,
                leftovers,
                resize.size().orElse(null),
                queues,
                enforcement.changes(),
                problems(decisions, resize, enforcement),
                0);
        if (trigger.dryRun()) {
            return status;
        }

        Status published = status.with(
                0,
                new Publication(session, ports.exports(), halfTheTimeLeft())
                        .publish(status.today(), () -> LiveStudy.of(settings, session, status)));
        return notification(facts, resize)
                .map(mail -> mail.sendEverything(published))
                .orElse(published);
    }

    Status machinesOnly() {
        Facts facts = observation.clusterOnly();
        Decisions decisions = Decisions.repeating(facts, lastProposals);
        ResizeStep resize = ResizeStep.take(settings, session, ports.catalogue(), facts, lastProposals);
        Enforcement enforcement = enforce(facts, decisions, resize);
        enforcement.followUp(aftercare -> aftercare.forJobs(List.of()), resize.errands());
        Status status = new Status(
                trigger.at(),
                false,
                List.of(),
                List.of(),
                resize.size().orElse(null),
                Queues.UNKNOWN,
                enforcement.changes(),
                problems(decisions, resize, enforcement),
                0);
        return notification(facts, resize)
                .map(mail -> mail.sendAboutMachines(status))
                .orElse(status);
    }

    /** The entries that a cycle makes itself, which count at once. */
    private Facts refund(Facts facts) {
        if (facts.usage().isEmpty() || !settings.allocations().refundNodeFailures()) {
            return facts;
        }
        NodeFailureRefunds.make(session, settings.allocations().rows(), facts.roster(), facts.now());
        return facts.with(Entries.read(session));
    }

    private Enforcement enforce(Facts facts, Decisions decisions, ResizeStep resize) {
        List<Proposal> proposals = Stream.concat(decisions.proposals().stream(), resize.proposals().stream())
                .toList();
        List<Write> writes = new ArrayList<>();
        if (!proposals.equals(lastProposals)) {
            writes.add(Proposed.write(proposals));
        }
        Week before = Week.read(session, DateRange.mondayOf(facts.today()));
        Week after = before.with(decisions.coreLimits(facts.now()));
        if (!after.equals(before)) {
            writes.addAll(after.writes());
        }
        session.commitInPieces(writes);
        return new Enforcement(session, ports, facts.cluster(), trigger, proposals);
    }

    private List<Problem> problems(Decisions decisions, ResizeStep resize, Enforcement enforcement) {
        return Stream.of(
                        trigger.problems(),
                        observation.problems(),
                        decisions.problems(),
                        resize.problems(),
                        enforcement.problems())
                .flatMap(List::stream)
                .toList();
    }

    private Optional<Notification> notification(Facts facts, ResizeStep resize) {
        return settings.mail()
                .map(rules -> new Notification(
                        rules,
                        settings.paced(),
                        ports.mailer(),
                        session,
                        facts,
                        resize.stopped(),
                        until(trigger.deadline())));
    }

    /** Work that can go on in the next cycle takes at most half of the time that is left, so that what follows it gets its turn. */
    private BooleanSupplier halfTheTimeLeft() {
        return until(trigger.deadline()
                .minus(Duration.between(ports.wallClock().instant(), trigger.deadline())
                        .dividedBy(2)));
    }

    private BooleanSupplier until(Instant deadline) {
        return () -> ports.wallClock().instant().isBefore(deadline);
    }
}
