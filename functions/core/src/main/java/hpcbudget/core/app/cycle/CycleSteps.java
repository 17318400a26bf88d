package hpcbudget.core.app.cycle;

import hpcbudget.core.app.Policies;
import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.app.service.ExportService;
import hpcbudget.core.app.service.NodeFailureRefunds;
import hpcbudget.core.app.service.ResizeStep;
import hpcbudget.core.app.service.SpendReportService;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.ActiveOrders;
import hpcbudget.core.metering.bill.UnallocatedCost;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.HeldJobs;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** The steps of one cycle, in order: observe, refund, decide, record, apply, publish, notify. */
final class CycleSteps {
    private final Settings settings;
    private final Ports ports;
    private final Repositories store;
    private final Trigger trigger;
    private final Policies policies;
    private final ObserveStep observation;
    private final List<Proposal> lastProposals;

    CycleSteps(Settings settings, Ports ports, Repositories store, ActiveOrders orders, Trigger trigger) {
        this.settings = settings;
        this.ports = ports;
        this.store = store;
        this.trigger = trigger;
        this.policies = new Policies(settings, store);
        this.observation = new ObserveStep(settings, ports, store, orders, trigger.at());
        this.lastProposals = store.decisions().lastProposals();
    }

    /** A group that cannot be worked out keeps its figures from before. */
    CycleStatus whole(List<GroupStatus> before) {
        PolicyInputs inputs = refund(observation.everything(halfTheTimeLeft()));
        List<Policy> inForce = policies.on(inputs.today());
        DecideStep decisions = DecideStep.of(inForce, inputs, lastProposals);
        decisions.note(observation.gaps(inForce, inputs, decisions.proposals()));
        ResizeStep resize = ResizeStep.take(settings, store, ports.catalogue(), inputs, lastProposals);
        ApplyStep enforcement = enforce(inputs, decisions, resize);

        List<GroupStatus> groups = decisions.groups(enforcement.limits(), before);
        HeldJobs queues = enforcement.queues(groups, policies.wording(), resize);
        enforcement.followUp(
                followUp -> followUp.forGroups(groups, queues, policies.wording(), inputs.cpusPerCore()),
                resize.actions());
        List<UnallocatedCost.Amount> unallocated = inputs.spend()
                .map(spend -> spend.unallocated(DateRange.sevenDaysBefore(DateRange.mondayOf(inputs.today()))))
                .orElse(List.of());
        CycleStatus status = new CycleStatus(
                trigger.at(),
                trigger.dryRun(),
                groups,
                unallocated,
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
                new ExportService(store, ports.exports(), halfTheTimeLeft())
                        .publish(status.today(), () -> SpendReportService.of(settings, store, status)));
        return notification(inputs, resize)
                .map(mail -> mail.sendEverything(published))
                .orElse(published);
    }

    CycleStatus machinesOnly() {
        PolicyInputs inputs = observation.clusterOnly();
        DecideStep decisions = DecideStep.repeating(inputs, lastProposals);
        ResizeStep resize = ResizeStep.take(settings, store, ports.catalogue(), inputs, lastProposals);
        ApplyStep enforcement = enforce(inputs, decisions, resize);
        enforcement.followUp(followUp -> followUp.forJobs(List.of()), resize.actions());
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
        return notification(inputs, resize)
                .map(mail -> mail.sendAboutMachines(status))
                .orElse(status);
    }

    /** The entries that a cycle makes itself, which count at once. */
    private PolicyInputs refund(PolicyInputs inputs) {
        if (inputs.usage().isEmpty() || !settings.allocations().refundNodeFailures()) {
            return inputs;
        }
        NodeFailureRefunds.make(store, settings.allocations(), inputs.directory(), inputs.now());
        return inputs.with(store.entries().read());
    }

    private ApplyStep enforce(PolicyInputs inputs, DecideStep decisions, ResizeStep resize) {
        List<Proposal> proposals = Stream.concat(decisions.proposals().stream(), resize.proposals().stream())
                .toList();
        store.decisions().record(lastProposals, proposals, decisions.statuses(), inputs.directory(), inputs.now());
        return new ApplyStep(store, ports, inputs.cluster(), trigger, proposals);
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

    private Optional<NotifyStep> notification(PolicyInputs inputs, ResizeStep resize) {
        return settings.mail()
                .map(rules -> new NotifyStep(
                        rules,
                        policies.views(),
                        ports.mailer(),
                        store,
                        inputs,
                        resize.notices(rules, inputs.directory()),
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
