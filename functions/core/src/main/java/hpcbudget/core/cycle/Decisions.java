package hpcbudget.core.cycle;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import hpcbudget.core.cluster.Field;
import hpcbudget.core.cluster.Value;
import hpcbudget.core.corelimit.CoreLimit;
import hpcbudget.core.corelimit.Week;
import hpcbudget.core.freeze.Freeze;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.Roster;
import hpcbudget.core.policy.Facts;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.Standing;
import hpcbudget.core.policy.Verdict;
import hpcbudget.core.reconcile.Proposal;
import hpcbudget.core.reconcile.Ruling;
import hpcbudget.core.reconcile.Source;
import hpcbudget.core.status.GroupStatus;
import hpcbudget.core.value.GroupName;
import hpcbudget.core.value.Problem;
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
final class Decisions {

    private final Roster roster;
    private final Verdict all = Verdict.empty();
    private final Set<GroupName> behind = new HashSet<>();

    private Decisions(Roster roster) {
        this.roster = roster;
    }

    static Decisions of(List<Policy> policies, Facts facts, List<Proposal> last) {
        Decisions decisions = new Decisions(facts.roster());
        for (Policy policy : policies) {
            Verdict verdict = policy.decide(facts);
            decisions.add(verdict);
            decisions.repeat(
                    last.stream().filter(proposal -> proposal.source() == policy.source()),
                    group -> verdict.undecided().contains(group.name()),
                    facts);
        }
        return decisions;
    }

    /** For a cycle that asks no policy about groups. */
    static Decisions repeating(Facts facts, List<Proposal> last) {
        Decisions decisions = new Decisions(facts.roster());
        decisions.repeat(last.stream().filter(proposal -> proposal.source() != Source.RESIZE), group -> true, facts);
        return decisions;
    }

    private void add(Verdict verdict) {
        all.standings().addAll(verdict.standings());
        all.proposals().addAll(verdict.proposals());
        all.problems().addAll(verdict.problems());
        Set<GroupName> workedOut =
                verdict.standings().stream().map(Standing::group).collect(toSet());
        verdict.undecided().stream().filter(group -> !workedOut.contains(group)).forEach(behind::add);
    }

    private void repeat(Stream<Proposal> last, Predicate<Group> undecided, Facts facts) {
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

    List<Week.Decision> coreLimits(Instant at) {
        Map<GroupName, CoreLimit> limits = standings(CoreLimit.class);
        return roster.groups().stream()
                .flatMap(group -> Stream.ofNullable(limits.get(group.name()))
                        .map(limit -> new Week.Decision(at, group.mode(), limit)))
                .toList();
    }

    /** A group that could not be worked out keeps the figures that it had. */
    List<GroupStatus> groups(List<Ruling> rulings, List<GroupStatus> before) {
        Map<GroupName, List<Ruling>> byGroup = new HashMap<>();
        for (Ruling ruling : rulings) {
            GroupName group = ruling.proposal().group();
            if (group != null) {
                byGroup.computeIfAbsent(group, unused -> new ArrayList<>()).add(ruling);
            }
        }
        Map<GroupName, List<Standing>> earlier =
                before.stream().collect(toMap(status -> status.group().name(), GroupStatus::standings));
        Map<GroupName, List<Standing>> fresh = all.standings().stream().collect(groupingBy(Standing::group));
        return roster.groups().stream()
                .map(group -> {
                    GroupName name = group.name();
                    List<Standing> standings = new ArrayList<>(fresh.getOrDefault(name, List.of()));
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
    private static Optional<Proposal> repeated(Proposal last, Group group, Facts facts) {
        if (!last.target().field().isMinutes()
                || facts.cluster().map(cluster -> cluster.config().safe()).orElse(true)) {
            return Optional.of(last.heldBy(group));
        }
        return last.value().limit() == 0
                ? Optional.of(Proposal.of(group, Field.ACCOUNT_CPUS, Value.of(0), last.source()))
                : Optional.empty();
    }

    /** By its account first, so that a group that is renamed keeps its limits. */
    private Optional<Group> holder(Proposal proposal) {
        return roster.withAccount(proposal.target().object())
                .or(() -> Optional.ofNullable(proposal.group()).flatMap(roster::named));
    }

    private <T extends Standing> Map<GroupName, T> standings(Class<T> type) {
        return all.standings().stream()
                .filter(type::isInstance)
                .map(type::cast)
                .collect(toMap(Standing::group, standing -> standing));
    }
}
