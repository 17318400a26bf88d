package hpcbudget.core.app.cycle;

import hpcbudget.core.app.Policies;
import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.LastProposals;
import hpcbudget.core.app.service.ExportService;
import hpcbudget.core.app.service.NodeFailureRefunds;
import hpcbudget.core.app.service.ResizeStep;
import hpcbudget.core.app.service.SpendReportService;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.ActiveOrders;
import hpcbudget.core.ledger.Entries;
import hpcbudget.core.metering.bill.UnallocatedCost;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.HeldJobs;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** The steps of one cycle, in order: observe, refund, decide, record, apply, publish, notify. */
final class CycleSteps {
    private final Settings settings;
    private final Ports ports;
    private final StoreSession session;
    private final Trigger trigger;
    private final ObserveStep observation;
    private final List<Proposal> lastProposals;

    CycleSteps(Settings settings, Ports ports, StoreSession session, ActiveOrders orders, Trigger trigger) {
        this.settings = settings;
        this.ports = ports;
        this.session = session;
        this.trigger = trigger;
        this.observation = new ObserveStep(settings, ports, session, orders, trigger.at());
        this.lastProposals = LastProposals.read(session);
    }

    /** A group that cannot be worked out keeps its figures from before. */
    CycleStatus whole(List<GroupStatus> before) {
        PolicyInputs facts = refund(observation.everything(halfTheTimeLeft()));
        DecideStep decisions = DecideStep.of(Policies.of(settings, session, facts.today()), facts, lastProposals);
        ResizeStep resize = ResizeStep.take(settings, session, ports.catalogue(), facts, lastProposals);
        ApplyStep enforcement = enforce(facts, decisions, resize);

        List<GroupStatus> groups = decisions.groups(enforcement.rulings(), before);
        HeldJobs queues = enforcement.queues(groups, resize.resizing());
        enforcement.followUp(aftercare -> aftercare.forGroups(groups, queues, facts.cpusPerCore()), resize.errands());
        List<UnallocatedCost.Amount> leftovers = facts.spend()
                .map(spend -> spend.leftovers(DateRange.sevenDaysBefore(DateRange.mondayOf(facts.today()))))
                .orElse(List.of());
        CycleStatus status = new CycleStatus(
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

        CycleStatus published = status.with(
                0,
                new ExportService(session, ports.exports(), halfTheTimeLeft())
                        .publish(status.today(), () -> SpendReportService.of(settings, session, status)));
        return notification(facts, resize)
                .map(mail -> mail.sendEverything(published))
                .orElse(published);
    }

    CycleStatus machinesOnly() {
        PolicyInputs facts = observation.clusterOnly();
        DecideStep decisions = DecideStep.repeating(facts, lastProposals);
        ResizeStep resize = ResizeStep.take(settings, session, ports.catalogue(), facts, lastProposals);
        ApplyStep enforcement = enforce(facts, decisions, resize);
        enforcement.followUp(aftercare -> aftercare.forJobs(List.of()), resize.errands());
        CycleStatus status = new CycleStatus(
                trigger.at(),
                false,
                List.of(),
                List.of(),
                resize.size().orElse(null),
                HeldJobs.UNKNOWN,
                enforcement.changes(),
                problems(decisions, resize, enforcement),
                0);
        return notification(facts, resize)
                .map(mail -> mail.sendAboutMachines(status))
                .orElse(status);
    }

    /** The entries that a cycle makes itself, which count at once. */
    private PolicyInputs refund(PolicyInputs facts) {
        if (facts.usage().isEmpty() || !settings.allocations().refundNodeFailures()) {
            return facts;
        }
        NodeFailureRefunds.make(session, settings.allocations().rows(), facts.roster(), facts.now());
        return facts.with(Entries.read(session));
    }

    private ApplyStep enforce(PolicyInputs facts, DecideStep decisions, ResizeStep resize) {
        List<Proposal> proposals = Stream.concat(decisions.proposals().stream(), resize.proposals().stream())
                .toList();
        List<Write> writes = new ArrayList<>();
        if (!proposals.equals(lastProposals)) {
            writes.add(LastProposals.write(proposals));
        }
        WeeklyDecisions before = WeeklyDecisions.read(session, DateRange.mondayOf(facts.today()));
        WeeklyDecisions after = before.with(decisions.coreLimits(facts.now()));
        if (!after.equals(before)) {
            writes.addAll(after.writes());
        }
        session.commitInPieces(writes);
        return new ApplyStep(session, ports, facts.cluster(), trigger, proposals);
    }

    private List<Problem> problems(DecideStep decisions, ResizeStep resize, ApplyStep enforcement) {
        return Stream.of(
                        trigger.problems(),
                        observation.problems(),
                        decisions.problems(),
                        resize.problems(),
                        enforcement.problems())
                .flatMap(List::stream)
                .toList();
    }

    private Optional<NotifyStep> notification(PolicyInputs facts, ResizeStep resize) {
        return settings.mail()
                .map(rules -> new NotifyStep(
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
