package hpcbudget.core.policy.freeze;

import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.ActiveOrders;
import hpcbudget.core.group.AdminOrder;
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
                result.statuses()
                        .add(new Freeze(
                                group.name(),
                                order.at(),
                                order.by(),
                                order.reason(),
                                order.kind() == AdminOrder.Kind.RETIRE));
                result.limitCpus(group, 0, source());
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
        outlast(inputs, result);
        return result;
    }

    /** A freeze that Slurm holds outlasts its group's row, or deleting the row would free a runaway from every limit. */
    private static void outlast(PolicyInputs inputs, PolicyResult result) {
        for (AdminOrder order : inputs.orders().freezesOutside(inputs.directory())) {
            Group group = ActiveOrders.groupOf(order);
            Proposal stop = Proposal.of(group, SlurmField.ACCOUNT_CPUS, SlurmValue.of(0), LimitSource.FREEZE);
            if (inputs.orders().release().isEmpty()
                    && inputs.cluster()
                            .map(cluster -> cluster.headNode().originals().containsKey(stop.target()))
                            .orElse(true)) {
                result.proposals().add(stop);
                if (order.kind() == AdminOrder.Kind.FREEZE) {
                    result.problems().add(withoutBudget(group));
                }
            }
        }
    }

    private static Problem withoutBudget(Group group) {
        return Problem.warning(
                        "freeze/" + group.account(),
                        group.name() + " is frozen, and has no budget",
                        "It is no longer in the budget sheet, and its freeze still holds. Once it is unfrozen, nothing limits its jobs.")
                .withFix("hpcbudget unfreeze " + Text.shellWord(group.name().toString()) + " --reason WHY");
    }
}
