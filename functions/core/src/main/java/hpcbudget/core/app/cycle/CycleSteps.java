package hpcbudget.core.app.cycle;

import hpcbudget.core.app.Policies;
import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.portal.RequestMail;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.app.service.ExportService;
import hpcbudget.core.app.service.NodeFailureRefunds;
import hpcbudget.core.cluster.share.RecordedShares;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.ActiveOrders;
import hpcbudget.core.ledger.Entries;
import hpcbudget.core.metering.bill.UnallocatedCost;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.report.status.ClusterStatus;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.GroupSummaries;
import hpcbudget.core.report.status.HeldJobs;
import hpcbudget.core.report.status.StatusWording;
import hpcbudget.core.store.DamagedRecordException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The steps of one cycle, in order: observe, refund, decide, record, apply, publish, notify. */
final class CycleSteps {
    private final Settings settings;
    private final Ports ports;
    private final Repositories store;
    private final CycleClusters site;
    private final Trigger trigger;
    private final Optional<CycleStatus> before;
    private final Supplier<List<Problem>> repairs;
    private final Policies policies;
    private final ObserveStep observation;
    private final SideBySide together;

    CycleSteps(
            Settings settings,
            Ports ports,
            Repositories store,
            CycleClusters site,
            ActiveOrders orders,
            Trigger trigger,
            Optional<CycleStatus> before,
            Supplier<List<Problem>> repairs) {
        this.repairs = repairs;
        this.settings = settings;
        this.ports = ports;
        this.store = store;
        this.site = site;
        this.trigger = trigger;
        this.before = before;
        this.policies = new Policies(settings, store);
        this.observation = new ObserveStep(settings, ports, store, site, orders, trigger.at());
        this.together = new SideBySide(ports.executor());
    }

    /** A group that cannot be worked out keeps its figures from before. */
    CycleStatus whole() {
        List<ClusterSteps> clusters = decideOnWhatCanBeRead();
        PolicyInputs inputs = clusters.get(0).inputs();
        List<GroupStatus> earlier = before.map(CycleStatus::groups).orElse(List.of());
        CycleStatus status = new GroupSummaries(
                        policies.wording(), settings.departments(inputs.today()), inputs.spendOrNone(), inputs.today())
                .addedTo(site.share() ? enforceShares(clusters, earlier) : enforceWhole(clusters.get(0), earlier));
        if (trigger.dryRun()) {
            return status;
        }

        CycleStatus published =
                status.with(0, new ExportService(store, ports.exports(), halfTheTimeLeft()).publish(settings, status));
        return notification(clusters)
                .map(mail -> mail.sendEverything(published, RequestMail.notices(settings, store, published)))
                .orElse(published);
    }

    /** Shares stay as they are. */
    CycleStatus machinesOnly() {
        List<ClusterSteps> clusters = observation.clustersOnly().entrySet().stream()
                .map(each -> new ClusterSteps(
                        each.getKey().own(),
                        each.getValue(),
                        last -> DecideStep.repeating(
                                each.getValue(),
                                last,
                                new Policies(each.getKey().own().settings(), store)
                                        .leavers(each.getValue().today())),
                        trigger))
                .toList();
        together.each(
                clusters.stream().filter(each -> !site.share() || each.inView()).toList(), cluster -> {
                    cluster.apply(cluster.proposals());
                    cluster.followUpMachines();
                });
        CycleStatus status = status(clusters, List.of(), List.of());
        return notification(clusters)
                .map(mail -> mail.sendAboutMachines(status))
                .orElse(status);
    }

    /** If a record of spend or usage is damaged, the policies that need neither still get their turn. Policies read some records themselves. */
    private List<ClusterSteps> decideOnWhatCanBeRead() {
        try {
            Map<ClusterObservation, PolicyInputs> inputs = observation.everything(halfTheTimeLeft());
            if (settings.allocations().refundNodeFailures()) {
                refund(inputs);
            }
            return decide(inputs);
        } catch (DamagedRecordException damage) {
            return decide(observation.despite(damage));
        }
    }

    /** The entries that a cycle makes itself count at once. Inputs that have usage also have the entries. */
    private void refund(Map<ClusterObservation, PolicyInputs> inputs) {
        Optional<Entries> known = inputs.values().stream()
                .filter(each -> each.usage().isPresent())
                .map(PolicyInputs::entries)
                .findFirst();
        if (known.isPresent()
                && NodeFailureRefunds.make(
                        store, settings.allocations(), observation.directory(), known.get(), trigger.at())) {
            Entries entries = store.entries().readForCycle(DateRange.dayOf(trigger.at()));
            inputs.replaceAll((cluster, each) -> each.with(entries));
        }
    }

    private List<ClusterSteps> decide(Map<ClusterObservation, PolicyInputs> observed) {
        List<Policy> inForce = policies.on(DateRange.dayOf(trigger.at()));
        List<ClusterSteps> clusters = new ArrayList<>();
        observed.forEach((cluster, inputs) -> clusters.add(new ClusterSteps(
                cluster.own(),
                inputs,
                last -> {
                    DecideStep decisions = DecideStep.of(
                            UsageInDoubt.of(inForce, inputs.directory(), cluster.accountsInDoubt()), inputs, last);
                    decisions.note(cluster.gaps(inForce, inputs, decisions.proposals()));
                    return decisions;
                },
                trigger)));
        return clusters;
    }

    private CycleStatus enforceWhole(ClusterSteps only, List<GroupStatus> earlier) {
        if (site.register().hasSeveral()) {
            store.shares().replace(store.shares().read(), RecordedShares.NONE);
        }
        only.applyWhole();
        List<GroupStatus> groups = only.decisions().groups(only.enforcement().limits(), earlier);
        only.followUp(groups, policies.wording(), UnaryOperator.identity());
        return status(List.of(only), groups, only.decisions().problems());
    }

    private CycleStatus enforceShares(List<ClusterSteps> clusters, List<GroupStatus> earlier) {
        store.decisions()
                .record(
                        List.of(),
                        List.of(),
                        SiteGroups.lead(clusters).decisions().statuses(),
                        observation.directory(),
                        trigger.at());
        ShareStep shares = new ShareStep(store, site, clusters);
        if (trigger.dryRun()) {
            shares.preview();
        } else {
            shares.apply(together);
        }
        SiteGroups groups = new SiteGroups(clusters, shares, earlier);
        StatusWording wording = policies.wording();
        together.each(
                clusters,
                each -> each.followUp(
                        groups.on(each),
                        wording,
                        queues -> queues.sharing(each.name(), shares.division().unheld(each.name()))));
        return status(clusters, groups.ofSite(observation.directory()), groups.policyProblems());
    }

    private CycleStatus status(List<ClusterSteps> clusters, List<GroupStatus> groups, List<Problem> ofPolicies) {
        List<ClusterStatus> each =
                clusters.stream().map(cluster -> cluster.status(before)).toList();
        List<UnallocatedCost.Amount> unallocated = clusters.get(0)
                .inputs()
                .spend()
                .map(spend ->
                        spend.unallocated(DateRange.sevenDaysBefore(DateRange.mondayOf(DateRange.dayOf(trigger.at())))))
                .orElse(List.of());
        List<Problem> problems = Stream.concat(
                        Stream.of(
                                trigger.problems(), repairs.get(), site.problems(), observation.problems(), ofPolicies),
                        clusters.stream().map(ClusterSteps::problems))
                .flatMap(List::stream)
                .toList();
        return new CycleStatus(
                trigger.at(),
                trigger.dryRun(),
                groups,
                unallocated,
                each.size() == 1 ? each.get(0).resize() : null,
                HeldJobs.of(each.stream().map(ClusterStatus::queues).toList()),
                each.stream().flatMap(cluster -> cluster.changes().stream()).toList(),
                problems,
                0,
                settings.listsClusters() ? each : List.of());
    }

    private Optional<NotifyStep> notification(List<ClusterSteps> clusters) {
        return settings.mail()
                .map(rules -> new NotifyStep(
                        rules,
                        policies.views(),
                        ports.mailer(),
                        store,
                        SiteGroups.lead(clusters).inputs(),
                        clusters.stream()
                                .flatMap(each -> each.resize().notices(rules, observation.directory()).stream())
                                .toList(),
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
