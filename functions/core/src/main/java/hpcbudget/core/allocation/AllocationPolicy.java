package hpcbudget.core.allocation;

import hpcbudget.core.cluster.Field;
import hpcbudget.core.cluster.Value;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.Keeping;
import hpcbudget.core.minutes.MinuteLimits;
import hpcbudget.core.policy.Facts;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.Verdict;
import hpcbudget.core.reconcile.Proposal;
import hpcbudget.core.reconcile.Source;
import hpcbudget.core.terms.Register;
import hpcbudget.core.value.ServiceUnits;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Holds each group with an allocation to its balance and its burst factor, and gives it its levels. */
public final class AllocationPolicy implements Policy {
    private final Register<Allocation> terms;

    public AllocationPolicy(Register<Allocation> terms) {
        this.terms = terms;
    }

    @Override
    public Source source() {
        return Source.ALLOCATION;
    }

    @Override
    public Verdict decide(Facts facts) {
        Verdict verdict = Verdict.empty();
        Optional<Ledger> ledger = facts.usage().map(usage -> new Ledger(terms, usage, facts.entries()));
        Optional<MinuteLimits> minutes = MinuteLimits.of(facts);
        Map<Group, List<Level>> levels = new LinkedHashMap<>();
        Ledger.current(terms.current(), facts.today()).forEach((name, allocation) -> {
            Group group = facts.roster().named(name).orElseThrow();
            Optional<Balance> balance =
                    ledger.map(books -> books.through(facts.today(), allocation, group.account(), line -> {}));
            balance.ifPresent(verdict.standings()::add);
            if (balance.isEmpty() || minutes.isEmpty()) {
                verdict.undecided().add(name);
            } else if (group.policy() == Keeping.NONE || !facts.today().isBefore(allocation.start())) {
                // Until its allocation starts, a group that has a money budget runs on that alone.
                levels.put(
                        group,
                        Level.of(balance.get().terms(), facts.cpusPerCore().orElseThrow()));
                limit(group, balance.get(), facts.cpusPerCore().orElseThrow(), minutes.get(), verdict);
            }
        });
        facts.cluster()
                .filter(cluster -> !levels.isEmpty())
                .ifPresent(cluster -> Levels.propose(levels, cluster, verdict));
        return verdict;
    }

    private void limit(Group group, Balance balance, int cpusPerCore, MinuteLimits minutes, Verdict verdict) {
        long cpus = balance.active()
                ? balance.terms().cores().inCpus(cpusPerCore) * balance.terms().burst()
                : 0;
        verdict.proposals().add(Proposal.of(group, Field.ACCOUNT_CPUS, Value.of(cpus), source()));
        minutes.propose(group, balance.active() ? balance.balance() : ServiceUnits.ZERO, source(), verdict);
    }
}
