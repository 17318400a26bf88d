package hpcbudget.core.app.cycle;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import hpcbudget.core.app.Gaps;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.check.Protection;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.policy.PolicyResult;
import hpcbudget.core.policy.PolicyStatus;
import hpcbudget.core.report.status.GroupStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The results of all policies together. Where a policy could not decide, its last proposals stand. */
final class DecideStep {

    private final GroupDirectory directory;
    private final PolicyResult all = PolicyResult.empty();
    private final List<Proposal> standing = new ArrayList<>();
    private final Set<GroupName> behind = new HashSet<>();
    private Gaps gaps = Gaps.UNKNOWN;

    private DecideStep(GroupDirectory directory) {
        this.directory = directory;
    }

    static DecideStep of(List<Policy> policies, PolicyInputs inputs, List<Proposal> last) {
        DecideStep decisions = new DecideStep(inputs.directory());
        for (Policy policy : policies) {
            PolicyResult result = policy.decide(inputs);
            decisions.add(result);
            decisions.repeat(
                    last.stream().filter(proposal -> policy.proposesAs(proposal.source())),
                    group -> result.undecided().contains(group.name()),
                    inputs);
        }
        return decisions;
    }

    /** For a cycle that asks no policy about groups, except who has left them. A freeze outlasts its group. */
    static DecideStep repeating(PolicyInputs inputs, List<Proposal> last, Optional<Policy> leavers) {
        DecideStep decisions = new DecideStep(inputs.directory());
        leavers.ifPresent(policy -> decisions.add(policy.decide(inputs)));
        decisions.repeat(
                last.stream()
                        .filter(proposal -> !proposal.source().equals(LimitSource.RESIZE)
                                && !proposal.source().equals(LimitSource.PROVISIONING)),
                group -> true,
                inputs);
        last.stream()
                .filter(proposal -> proposal.source().equals(LimitSource.FREEZE)
                        && decisions.holder(proposal).isEmpty()
                        && inputs.orders().release().isEmpty())
                .forEach(decisions.all.proposals()::add);
        return decisions;
    }

    private void add(PolicyResult result) {
        all.statuses().addAll(result.statuses());
        all.proposals().addAll(result.proposals());
        all.problems().addAll(result.problems());
        Set<GroupName> workedOut =
                result.statuses().stream().map(PolicyStatus::group).collect(toSet());
        result.undecided().stream().filter(group -> !workedOut.contains(group)).forEach(behind::add);
    }

    private void repeat(Stream<Proposal> last, Predicate<Group> undecided, PolicyInputs inputs) {
        last.forEach(earlier -> holder(earlier)
                .filter(undecided)
                .flatMap(group -> repeated(earlier, group, inputs))
                .ifPresent(proposal -> {
                    all.proposals().add(proposal);
                    standing.add(proposal);
                }));
    }

    void note(Gaps found) {
        gaps = found;
        all.problems().addAll(found.problems());
    }

    List<Proposal> proposals() {
        return all.proposals();
    }

    /** Those of the proposals that are repeated from the last cycle. */
    List<Proposal> standing() {
        return standing;
    }

    Protection protection(Group group) {
        return gaps.of(group);
    }

    List<Problem> problems() {
        return all.problems();
    }

    List<PolicyStatus> statuses() {
        return all.statuses();
    }

    /** A group that could not be worked out keeps the figures that it had. */
    List<GroupStatus> groups(List<LimitStatus> limits, List<GroupStatus> before) {
        Map<GroupName, List<LimitStatus>> byGroup = new HashMap<>();
        for (LimitStatus limit : limits) {
            GroupName group = limit.proposal().group();
            if (group != null) {
                byGroup.computeIfAbsent(group, unused -> new ArrayList<>()).add(limit);
            }
        }
        Map<GroupName, List<PolicyStatus>> earlier =
                before.stream().collect(toMap(status -> status.group().name(), GroupStatus::statuses));
        Map<GroupName, List<PolicyStatus>> fresh = all.statuses().stream().collect(groupingBy(PolicyStatus::group));
        return directory.groups().stream()
                .map(group -> {
                    GroupName name = group.name();
                    List<PolicyStatus> statuses = new ArrayList<>(fresh.getOrDefault(name, List.of()));
                    if (behind.contains(name)) {
                        earlier.getOrDefault(name, List.of()).stream()
                                .filter(policyStatus -> !policyStatus.stopsGroup())
                                .forEach(statuses::add);
                    }
                    return new GroupStatus(
                            group,
                            !behind.contains(name),
                            statuses,
                            byGroup.getOrDefault(name, List.of()),
                            gaps.of(group));
                })
                .toList();
    }

    /** A limit on minutes goes as soon as {@code safe} does, whatever else is unknown. A group that had nothing left stays stopped. */
    private static Optional<Proposal> repeated(Proposal last, Group group, PolicyInputs inputs) {
        if (!last.target().field().isMinutes()
                || inputs.cluster().map(cluster -> cluster.config().safe()).orElse(true)) {
            return Optional.of(last.heldBy(group));
        }
        return last.value().limit() == 0
                ? Optional.of(Proposal.of(
                        group,
                        last.target().association().orElseThrow().target(SlurmField.ACCOUNT_CPUS),
                        SlurmValue.of(0),
                        last.source()))
                : Optional.empty();
    }

    /** By its account first, so that a group that is renamed keeps its limits. */
    private Optional<Group> holder(Proposal proposal) {
        return proposal.target()
                .account()
                .flatMap(directory::withAccount)
                .or(() -> Optional.ofNullable(proposal.group()).flatMap(directory::named));
    }
}
