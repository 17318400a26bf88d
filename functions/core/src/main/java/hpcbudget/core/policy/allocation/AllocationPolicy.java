package hpcbudget.core.policy.allocation;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.check.Gap;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.common.RowHistory;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.policy.BalanceGaps;
import hpcbudget.core.policy.MinuteLimits;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.policy.PolicyResult;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Holds each group with an allocation to its balance and its burst factor, and gives it its levels. */
public final class AllocationPolicy implements Policy {
    private final RowHistory<Allocation> terms;

    public AllocationPolicy(RowHistory<Allocation> terms) {
        this.terms = terms;
    }

    @Override
    public LimitSource source() {
        return LimitSource.ALLOCATION;
    }

    @Override
    public PolicyResult decide(PolicyInputs inputs) {
        PolicyResult result = PolicyResult.empty();
        Optional<AllocationLedger> ledger =
                inputs.usage().map(usage -> new AllocationLedger(terms, usage, inputs.entries()));
        Optional<MinuteLimits> minutes = MinuteLimits.of(inputs);
        Map<Group, List<QosLevel>> levels = new LinkedHashMap<>();
        AllocationLedger.current(terms.current(), inputs.today()).forEach((name, allocation) -> {
            Group group = inputs.directory().named(name).orElseThrow();
            Optional<AllocationStatus> balance =
                    ledger.map(each -> each.through(inputs.today(), allocation, group.account(), line -> {}));
            balance.ifPresent(result.statuses()::add);
            if (balance.isEmpty() || minutes.isEmpty()) {
                result.undecided().add(name);
            } else if (binds(allocation, group, inputs.today())) {
                levels.put(
                        group,
                        QosLevel.of(balance.get().terms(), inputs.cpusPerCore().orElseThrow()));
                limit(group, balance.get(), inputs.cpusPerCore().orElseThrow(), minutes.get(), result);
            }
        });
        inputs.cluster()
                .filter(cluster -> !levels.isEmpty())
                .ifPresent(cluster -> QosProposals.propose(levels, cluster, result));
        return result;
    }

    private void limit(
            Group group, AllocationStatus balance, int cpusPerCore, MinuteLimits minutes, PolicyResult result) {
        long cpus = balance.active()
                ? balance.terms().cores().inCpus(cpusPerCore) * balance.terms().burst()
                : 0;
        result.limitCpus(group, cpus, source());
        minutes.propose(group, balance.active() ? balance.balance() : ServiceUnits.ZERO, source(), result);
    }

    @Override
    public PolicyResult rehearse(PolicyInputs inputs) {
        return decide(inputs);
    }

    @Override
    public List<Gap> gaps(PolicyInputs inputs, ClusterSnapshot cluster) {
        BalanceGaps gaps = new BalanceGaps(inputs, cluster);
        return AllocationLedger.current(terms.current(), inputs.today()).entrySet().stream()
                .flatMap(each -> inputs
                        .directory()
                        .named(each.getKey())
                        .filter(group -> binds(each.getValue(), group, inputs.today()))
                        .stream())
                .flatMap(group -> gaps.inUnits(group).stream())
                .toList();
    }

    /** Until its allocation starts, a group that has a money budget runs on that alone. */
    private static boolean binds(Allocation allocation, Group group, LocalDate today) {
        return group.policy() == PolicyType.NONE || !today.isBefore(allocation.start());
    }
}
