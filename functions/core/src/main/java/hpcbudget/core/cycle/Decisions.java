package hpcbudget.core.cycle;

import static java.util.stream.Collectors.toMap;

import hpcbudget.core.corelimit.CoreLimit;
import hpcbudget.core.corelimit.Week;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.Roster;
import hpcbudget.core.policy.Facts;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.Standing;
import hpcbudget.core.policy.Verdict;
import hpcbudget.core.reconcile.Proposal;
import hpcbudget.core.reconcile.Ruling;
import hpcbudget.core.status.GroupStatus;
import hpcbudget.core.store.Shelf;
import hpcbudget.core.value.GroupName;
import hpcbudget.core.value.Problem;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The verdicts of all policies together. Where a policy could not decide, its last proposals stand. */
final class Decisions {
    /** What the last cycle proposed. It is committed before any of it is applied. */
    record Proposed(Instant at, List<Proposal> proposals) {}

    static final Shelf<Proposed> PROPOSED = new Shelf<>("proposals", Proposed.class);

    private final Roster roster;
    private final Verdict all = Verdict.empty();

    Decisions(List<Policy> policies, Facts facts, List<Proposal> last) {
        this.roster = facts.roster();
        for (Policy policy : policies) {
            Verdict verdict = policy.decide(facts);
            all.standings().addAll(verdict.standings());
            all.proposals().addAll(verdict.proposals());
            all.undecided().addAll(verdict.undecided());
            all.problems().addAll(verdict.problems());
            for (Proposal proposal : last) {
                GroupName group = proposal.group();
                if (proposal.source() == policy.source()
                        && group != null
                        && verdict.undecided().contains(group)) {
                    all.proposals()
                            .add(proposal.in(roster.named(group).orElseThrow().mode()));
                }
            }
        }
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
        Map<GroupName, GroupStatus> earlier =
                before.stream().collect(toMap(status -> status.group().name(), status -> status));
        Map<GroupName, CoreLimit> limits = standings(CoreLimit.class);
        List<GroupStatus> groups = new ArrayList<>();
        for (Group group : roster.groups()) {
            GroupName name = group.name();
            GroupStatus fresh = new GroupStatus(group, true, limits.get(name), byGroup.getOrDefault(name, List.of()));
            groups.add(fresh.complete() ? fresh : fresh.filledFrom(earlier.get(name)));
        }
        return groups;
    }

    private <T extends Standing> Map<GroupName, T> standings(Class<T> type) {
        return all.standings().stream()
                .filter(type::isInstance)
                .map(type::cast)
                .collect(toMap(Standing::group, standing -> standing));
    }
}
