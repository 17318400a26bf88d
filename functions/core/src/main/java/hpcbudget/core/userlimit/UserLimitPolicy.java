package hpcbudget.core.userlimit;

import hpcbudget.core.cluster.Target;
import hpcbudget.core.cluster.Value;
import hpcbudget.core.group.Group;
import hpcbudget.core.policy.Facts;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.Verdict;
import hpcbudget.core.reconcile.Proposal;
import hpcbudget.core.reconcile.Source;
import hpcbudget.core.value.Problem;
import java.util.List;

/** Puts each cap on the user's association. It holds beneath the account's own limit, which it cannot lift. */
public final class UserLimitPolicy implements Policy {
    private final List<UserLimit> limits;

    public UserLimitPolicy(List<UserLimit> limits) {
        this.limits = limits;
    }

    @Override
    public Source source() {
        return Source.USER_LIMIT;
    }

    @Override
    public Verdict decide(Facts facts) {
        Verdict verdict = Verdict.empty();
        for (UserLimit limit : limits) {
            Group group = facts.roster().named(limit.group()).orElseThrow();
            Target target = Target.ofUser(group.account().name(), limit.user());
            if (facts.cluster()
                    .filter(cluster -> cluster.valueOf(target).isEmpty())
                    .isPresent()) {
                verdict.problems()
                        .add(Problem.warning(
                                        "user/" + target.object(),
                                        limit.user() + " cannot be capped",
                                        "A cap needs the user to have exactly one association with account "
                                                + group.account() + ".")
                                .failing(group.enforced()));
            } else if (facts.cpusPerCore().isPresent()) {
                verdict.proposals()
                        .add(new Proposal(
                                target,
                                Value.of(limit.maxCores()
                                        .inCpus(facts.cpusPerCore().getAsInt())),
                                0,
                                source(),
                                group.name(),
                                group.mode()));
            } else {
                verdict.undecided().add(group.name());
            }
        }
        return verdict;
    }
}
