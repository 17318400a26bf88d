package hpcbudget.core.app.cycle;

import hpcbudget.core.app.service.ResizeStep;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.cluster.share.Claimant;
import hpcbudget.core.common.Problem;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.report.status.ClusterStatus;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.HeldJobs;
import hpcbudget.core.report.status.StatusWording;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One cluster's part in a cycle, from what is decided for it to what is left to do on its head node. */
final class ClusterSteps {
    private final CycleCluster cluster;
    private final PolicyInputs inputs;
    private final DecideStep decisions;
    private final ResizeStep resize;
    private final ApplyStep enforcement;
    private List<Proposal> recorded;
    private HeldJobs queues = HeldJobs.UNKNOWN;

    /** The policies are asked with the proposals of the last cycle in hand. */
    ClusterSteps(
            CycleCluster cluster, PolicyInputs inputs, Function<List<Proposal>, DecideStep> decide, Trigger trigger) {
        this.cluster = cluster;
        this.inputs = inputs;
        this.recorded = cluster.store().decisions().lastProposals();
        this.decisions = decide.apply(recorded);
        this.resize = ResizeStep.take(
                cluster.settings(), cluster.store(), cluster.ports().catalogue(), inputs, recorded);
        this.enforcement = new ApplyStep(cluster.store(), cluster.ports(), inputs.cluster(), trigger);
    }

    CycleCluster cluster() {
        return cluster;
    }

    String name() {
        return cluster.name();
    }

    boolean inView() {
        return cluster.snapshot().isPresent();
    }

    PolicyInputs inputs() {
        return inputs;
    }

    DecideStep decisions() {
        return decisions;
    }

    ResizeStep resize() {
        return resize;
    }

    ApplyStep enforcement() {
        return enforcement;
    }

    /** What it would hold if it were the only cluster. */
    List<Proposal> proposals() {
        return Stream.concat(decisions.proposals().stream(), resize.proposals().stream())
                .toList();
    }

    Claimant claim() {
        if (!inView()) {
            return Claimant.outOfView(
                    cluster.name(),
                    cluster.store().managedValues().hasApplied() ? recorded : List.of(),
                    cluster.retired());
        }
        Set<Proposal> standing = Set.copyOf(decisions.standing());
        return new Claimant(
                cluster.name(),
                cluster.snapshot(),
                proposals().stream()
                        .filter(proposal -> !standing.contains(proposal))
                        .toList(),
                decisions.standing(),
                cluster.retired());
    }

    /** For a site's only cluster, which gets all that is proposed. */
    void applyWhole() {
        cluster.store()
                .decisions()
                .record(recorded, proposals(), decisions.statuses(), inputs.directory(), inputs.now());
        enforcement.apply(proposals());
    }

    /** Puts the proposals on record, and then applies them. */
    void apply(List<Proposal> proposals) {
        cluster.store().decisions().replace(recorded, proposals);
        recorded = proposals;
        enforcement.apply(proposals);
    }

    /** Whether those are what was last applied. */
    boolean has(List<Proposal> proposals) {
        return recorded.equals(proposals);
    }

    /** Explains waiting jobs, and sends the head node what the groups' figures call for. */
    void followUp(List<GroupStatus> groups, StatusWording wording, UnaryOperator<HeldJobs> shared) {
        queues = shared.apply(enforcement.queues(groups, wording, resize));
        enforcement.followUp(
                followUp -> followUp.forGroups(
                        groups, queues, wording, inputs, cluster.settings().loginNodes()),
                resize.actions());
    }

    void followUpMachines() {
        enforcement.followUp(followUp -> followUp.forJobs(List.of()), resize.actions());
    }

    /** Apart from the policies', which may be the whole site's. */
    List<Problem> problems() {
        return cluster.naming(Stream.concat(resize.problems().stream(), enforcement.problems().stream())
                .toList());
    }

    ClusterStatus status(Optional<CycleStatus> before) {
        Instant answered = inView()
                ? inputs.now()
                : before.flatMap(status -> status.cluster(cluster.name()))
                        .map(ClusterStatus::answeredAt)
                        .orElse(null);
        return new ClusterStatus(
                cluster.name(),
                cluster.state(),
                answered,
                resize.size().orElse(null),
                queues,
                Stream.concat(cluster.reading().provisioned().stream(), enforcement.changes().stream())
                        .toList());
    }
}
