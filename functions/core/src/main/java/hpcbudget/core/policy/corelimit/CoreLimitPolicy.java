package hpcbudget.core.policy.corelimit;

import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.policy.PolicyResult;
import java.util.Map;

/** Gives each group the cores that its budget buys, less in proportion to what it overspent. */
public final class CoreLimitPolicy implements Policy {
    private final CoreLimitRules rules;
    private final Map<GroupName, CoreLimit> lastWeek;

    public CoreLimitPolicy(CoreLimitRules rules, Map<GroupName, CoreLimit> lastWeek) {
        this.rules = rules;
        this.lastWeek = lastWeek;
    }

    @Override
    public LimitSource source() {
        return LimitSource.BUDGET;
    }

    @Override
    public PolicyResult decide(PolicyInputs facts) {
        DateRange window = rules.window(facts.today());
        PolicyResult verdict = PolicyResult.empty();
        for (Group group : facts.roster().withPolicy(PolicyType.CORE_LIMIT)) {
            GroupName name = group.name();
            Money price = facts.corePrices().get(name);
            if (price == null || facts.spend().isEmpty()) {
                verdict.undecided().add(name);
                continue;
            }
            CoreLimit decision = CoreLimit.decide(
                    name,
                    window,
                    group.budget().perWeek(),
                    facts.spend().get().of(name, window),
                    price,
                    rules,
                    lastWeek.get(name));
            verdict.standings().add(decision);
            facts.cpusPerCore()
                    .ifPresentOrElse(
                            cpus -> verdict.proposals()
                                    .add(Proposal.of(
                                            group,
                                            SlurmField.ACCOUNT_CPUS,
                                            SlurmValue.of(decision.limit().inCpus(cpus)),
                                            source())),
                            () -> verdict.undecided().add(name));
        }
        return verdict;
    }
}
