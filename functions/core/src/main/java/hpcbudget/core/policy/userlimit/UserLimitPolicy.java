package hpcbudget.core.policy.userlimit;

import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.Group;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.policy.PolicyResult;
import java.util.List;

/** Puts each cap on the user's association. It holds beneath the account's own limit, which it cannot lift. */
public final class UserLimitPolicy implements Policy {
    private final List<UserLimit> limits;

    public UserLimitPolicy(List<UserLimit> limits) {
        this.limits = limits;
    }

    @Override
    public LimitSource source() {
        return LimitSource.USER_LIMIT;
    }

    @Override
    public PolicyResult decide(PolicyInputs inputs) {
        PolicyResult result = PolicyResult.empty();
        for (UserLimit limit : limits) {
            Group group = inputs.directory().named(limit.group()).orElseThrow();
            SlurmTarget target = SlurmTarget.ofUser(group.account().name(), limit.user());
            if (inputs.cluster()
                    .filter(cluster -> cluster.valueOf(target).isEmpty())
                    .isPresent()) {
                result.problems()
                        .add(Problem.warning(
                                        "user/" + target.object(),
                                        limit.user() + " cannot be capped",
                                        "A cap needs the user to have exactly one association with account "
                                                + group.account() + ".")
                                .failing(group.enforced()));
            } else if (inputs.cpusPerCore().isPresent()) {
                long cpus = limit.maxCores().inCpus(inputs.cpusPerCore().getAsInt());
                result.proposals().add(Proposal.of(group, target, SlurmValue.of(cpus), source()));
            } else {
                result.undecided().add(group.name());
            }
        }
        return result;
    }
}
