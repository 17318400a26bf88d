package hpcbudget.core.app.cycle;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.policy.PolicyResult;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A policy that decides for some groups as it would if the record of jobs could not be read, and for the others as ever. */
record UsageInDoubt(Policy policy, Set<GroupName> groups) implements Policy {
    static List<Policy> of(List<Policy> policies, GroupDirectory directory, Set<String> accounts) {
        Set<GroupName> groups = accounts.stream()
                .flatMap(account -> directory.withAccount(account).stream())
                .map(Group::name)
                .collect(toSet());
        return groups.isEmpty()
                ? policies
                : policies.stream()
                        .<Policy>map(policy -> new UsageInDoubt(policy, groups))
                        .toList();
    }

    @Override
    public LimitSource source() {
        return policy.source();
    }

    @Override
    public boolean proposesAs(LimitSource source) {
        return policy.proposesAs(source);
    }

    @Override
    public PolicyResult decide(PolicyInputs inputs) {
        PolicyResult with = policy.decide(inputs);
        PolicyResult without = policy.decide(inputs.withoutUsage());
        Set<GroupName> held =
                without.undecided().stream().filter(groups::contains).collect(toSet());
        return new PolicyResult(
                merged(with.statuses(), without.statuses(), status -> held.contains(status.group())),
                merged(with.proposals(), without.proposals(), proposal -> held.contains(proposal.group())),
                Stream.concat(with.undecided().stream(), held.stream()).collect(toSet()),
                with.problems());
    }

    private static <T> List<T> merged(List<T> with, List<T> without, Predicate<T> isHeld) {
        return Stream.concat(
                        with.stream().filter(isHeld.negate()), without.stream().filter(isHeld))
                .toList();
    }
}
