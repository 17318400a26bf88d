package hpcbudget.core.policy.freeze;

import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.Group;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.policy.PolicyResult;

/** It needs no fact but the order, so a freeze takes hold even while the bill cannot be read. */
public final class FreezePolicy implements Policy {
    @Override
    public LimitSource source() {
        return LimitSource.FREEZE;
    }

    @Override
    public PolicyResult decide(PolicyInputs inputs) {
        PolicyResult result = PolicyResult.empty();
        for (Group group : inputs.directory().groups()) {
            inputs.orders().freeze(group).ifPresent(order -> {
                result.statuses().add(new Freeze(group.name(), order.at(), order.by(), order.reason()));
                result.proposals().add(Proposal.of(group, SlurmField.ACCOUNT_CPUS, SlurmValue.of(0), source()));
                if (!group.enforced()) {
                    result.problems()
                            .add(
                                    Problem.warning(
                                            "group/" + group.account() + "/freeze-observed",
                                            "The freeze of " + group.name() + " holds no job back",
                                            group.name()
                                                    + " is only observed, so its jobs still start. Set its mode to enforce for the freeze to take effect."));
                }
            });
        }
        return result;
    }
}
