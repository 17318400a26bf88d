package hpcbudget.core.corelimit;

import hpcbudget.core.cluster.Field;
import hpcbudget.core.cluster.Value;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.Keeping;
import hpcbudget.core.policy.Facts;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.Verdict;
import hpcbudget.core.reconcile.Proposal;
import hpcbudget.core.reconcile.Source;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.GroupName;
import hpcbudget.core.value.Money;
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
    public Source source() {
        return Source.BUDGET;
    }

    @Override
    public Verdict decide(Facts facts) {
        DateRange window = rules.window(facts.today());
        Verdict verdict = Verdict.empty();
        for (Group group : facts.roster().keptBy(Keeping.CORE_LIMIT)) {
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
                                            Field.ACCOUNT_CPUS,
                                            Value.of(decision.limit().inCpus(cpus)),
                                            source())),
                            () -> verdict.undecided().add(name));
        }
        return verdict;
    }
}
