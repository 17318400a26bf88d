package hpcbudget.core.app.cycle;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmValue;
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
import hpcbudget.core.policy.corelimit.CoreLimit;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.core.policy.freeze.Freeze;
import hpcbudget.core.report.status.GroupStatus;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The verdicts of all policies together. Where a policy could not decide, its last proposals stand. */
final class DecideStep {

    private final GroupDirectory roster;
    private final PolicyResult all = PolicyResult.empty();
    private final Set<GroupName> behind = new HashSet<>();

    private DecideStep(GroupDirectory roster) {
        this.roster = roster;
    }

    static DecideStep of(List<Policy> policies, PolicyInputs facts, List<Proposal> last) {
        DecideStep decisions = new DecideStep(facts.roster());
        for (Policy policy : policies) {
            PolicyResult verdict = policy.decide(facts);
            decisions.add(verdict);
            decisions.repeat(
                    last.stream().filter(proposal -> proposal.source() == policy.source()),
                    group -> verdict.undecided().contains(group.name()),
                    facts);
        }
        return decisions;
    }

    /** For a cycle that asks no policy about groups. */
    static DecideStep repeating(PolicyInputs facts, List<Proposal> last) {
        DecideStep decisions = new DecideStep(facts.roster());
        decisions.repeat(
                last.stream().filter(proposal -> proposal.source() != LimitSource.RESIZE), group -> true, facts);
        return decisions;
    }

    private void add(PolicyResult verdict) {
        all.standings().addAll(verdict.standings());
        all.proposals().addAll(verdict.proposals());
        all.problems().addAll(verdict.problems());
        Set<GroupName> workedOut =
                verdict.standings().stream().map(PolicyStatus::group).collect(toSet());
        verdict.undecided().stream().filter(group -> !workedOut.contains(group)).forEach(behind::add);
    }

    private void repeat(Stream<Proposal> last, Predicate<Group> undecided, PolicyInputs facts) {
        last.forEach(proposal -> holder(proposal)
                .filter(undecided)
                .flatMap(group -> repeated(proposal, group, facts))
                .ifPresent(all.proposals()::add));
    }

    List<Proposal> proposals() {
        return all.proposals();
    }

    List<Problem> problems() {
        return all.problems();
    }

    List<WeeklyDecisions.Decision> coreLimits(Instant at) {
        Map<GroupName, CoreLimit> limits = standings(CoreLimit.class);
        return roster.groups().stream()
                .flatMap(group -> Stream.ofNullable(limits.get(group.name()))
                        .map(limit -> new WeeklyDecisions.Decision(at, group.mode(), limit)))
                .toList();
    }

    /** A group that could not be worked out keeps the figures that it had. */
    List<GroupStatus> groups(List<LimitStatus> rulings, List<GroupStatus> before) {
        Map<GroupName, List<LimitStatus>> byGroup = new HashMap<>();
        for (LimitStatus ruling : rulings) {
            GroupName group = ruling.proposal().group();
            if (group != null) {
                byGroup.computeIfAbsent(group, unused -> new ArrayList<>()).add(ruling);
            }
        }
        Map<GroupName, List<PolicyStatus>> earlier =
                before.stream().collect(toMap(status -> status.group().name(), GroupStatus::standings));
        Map<GroupName, List<PolicyStatus>> fresh = all.standings().stream().collect(groupingBy(PolicyStatus::group));
        return roster.groups().stream()
                .map(group -> {
                    GroupName name = group.name();
                    List<PolicyStatus> standings = new ArrayList<>(fresh.getOrDefault(name, List.of()));
                    if (behind.contains(name)) {
                        earlier.getOrDefault(name, List.of()).stream()
                                .filter(standing -> !(standing instanceof Freeze))
                                .forEach(standings::add);
                    }
                    return GroupStatus.of(
                            group, !behind.contains(name), standings, byGroup.getOrDefault(name, List.of()));
                })
                .toList();
    }

    /** A limit on minutes goes as soon as {@code safe} does, whatever else is unknown. A group that had nothing left stays stopped. */
    private static Optional<Proposal> repeated(Proposal last, Group group, PolicyInputs facts) {
        if (!last.target().field().isMinutes()
                || facts.cluster().map(cluster -> cluster.config().safe()).orElse(true)) {
            return Optional.of(last.heldBy(group));
        }
        return last.value().limit() == 0
                ? Optional.of(Proposal.of(group, SlurmField.ACCOUNT_CPUS, SlurmValue.of(0), last.source()))
                : Optional.empty();
    }

    /** By its account first, so that a group that is renamed keeps its limits. */
    private Optional<Group> holder(Proposal proposal) {
        return roster.withAccount(proposal.target().object())
                .or(() -> Optional.ofNullable(proposal.group()).flatMap(roster::named));
    }

    private <T extends PolicyStatus> Map<GroupName, T> standings(Class<T> type) {
        return all.standings().stream()
                .filter(type::isInstance)
                .map(type::cast)
                .collect(toMap(PolicyStatus::group, standing -> standing));
    }
}
