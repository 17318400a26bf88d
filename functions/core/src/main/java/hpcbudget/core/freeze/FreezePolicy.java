package hpcbudget.core.freeze;

import hpcbudget.core.cluster.Field;
import hpcbudget.core.cluster.Value;
import hpcbudget.core.group.Group;
import hpcbudget.core.policy.Facts;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.Verdict;
import hpcbudget.core.reconcile.Proposal;
import hpcbudget.core.reconcile.Source;

/** It needs no fact but the order, so a freeze takes hold even while the bill cannot be read. */
public final class FreezePolicy implements Policy {
    @Override
    public Source source() {
        return Source.FREEZE;
    }

    @Override
    public Verdict decide(Facts facts) {
        Verdict verdict = Verdict.empty();
        for (Group group : facts.roster().groups()) {
            facts.orders().freeze(group).ifPresent(order -> {
                verdict.standings().add(new Freeze(group.name(), order.at(), order.by(), order.reason()));
                verdict.proposals().add(Proposal.of(group, Field.ACCOUNT_CPUS, Value.of(0), source()));
            });
        }
        return verdict;
    }
}
