package hpcbudget.core.policy.allocation;

import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.RowHistory;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.policy.MinuteLimits;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.policy.PolicyResult;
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
    public PolicyResult decide(PolicyInputs facts) {
        PolicyResult verdict = PolicyResult.empty();
        Optional<AllocationLedger> ledger =
                facts.usage().map(usage -> new AllocationLedger(terms, usage, facts.entries()));
        Optional<MinuteLimits> minutes = MinuteLimits.of(facts);
        Map<Group, List<QosLevel>> levels = new LinkedHashMap<>();
        AllocationLedger.current(terms.current(), facts.today()).forEach((name, allocation) -> {
            Group group = facts.roster().named(name).orElseThrow();
            Optional<AllocationStatus> balance =
                    ledger.map(books -> books.through(facts.today(), allocation, group.account(), line -> {}));
            balance.ifPresent(verdict.standings()::add);
            if (balance.isEmpty() || minutes.isEmpty()) {
                verdict.undecided().add(name);
            } else if (group.policy() == PolicyType.NONE || !facts.today().isBefore(allocation.start())) {
                // Until its allocation starts, a group that has a money budget runs on that alone.
                levels.put(
                        group,
                        QosLevel.of(balance.get().terms(), facts.cpusPerCore().orElseThrow()));
                limit(group, balance.get(), facts.cpusPerCore().orElseThrow(), minutes.get(), verdict);
            }
        });
        facts.cluster()
                .filter(cluster -> !levels.isEmpty())
                .ifPresent(cluster -> QosProposals.propose(levels, cluster, verdict));
        return verdict;
    }

    private void limit(
            Group group, AllocationStatus balance, int cpusPerCore, MinuteLimits minutes, PolicyResult verdict) {
        long cpus = balance.active()
                ? balance.terms().cores().inCpus(cpusPerCore) * balance.terms().burst()
                : 0;
        verdict.proposals().add(Proposal.of(group, SlurmField.ACCOUNT_CPUS, SlurmValue.of(cpus), source()));
        minutes.propose(group, balance.active() ? balance.balance() : ServiceUnits.ZERO, source(), verdict);
    }
}
