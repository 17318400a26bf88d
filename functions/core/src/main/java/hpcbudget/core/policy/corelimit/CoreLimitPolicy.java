package hpcbudget.core.policy.corelimit;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.check.Gap;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.DailyBudgets;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.group.WeeklyBudgets;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.policy.PolicyResult;
import java.util.List;
import java.util.Map;

/** Gives each group the cores that its budget buys, less in proportion to what it overspent. */
public final class CoreLimitPolicy implements Policy {
    private final CoreLimitRules rules;
    private final Map<GroupName, CoreLimit> lastWeek;
    private final DailyBudgets rows;

    public CoreLimitPolicy(CoreLimitRules rules, Map<GroupName, CoreLimit> lastWeek, DailyBudgets rows) {
        this.rows = rows;
        this.rules = rules;
        this.lastWeek = lastWeek;
    }

    @Override
    public LimitSource source() {
        return LimitSource.BUDGET;
    }

    @Override
    public PolicyResult decide(PolicyInputs inputs) {
        DateRange window = rules.window(inputs.today());
        PolicyResult result = PolicyResult.empty();
        for (Group group : inputs.directory().withPolicy(PolicyType.CORE_LIMIT)) {
            GroupName name = group.name();
            Money price = inputs.prices().coreWeek().get(name);
            if (price == null || inputs.spend().isEmpty()) {
                result.undecided().add(name);
                continue;
            }
            CoreLimit.Window past = new CoreLimit.Window(
                    window,
                    new WeeklyBudgets(rows, inputs.orders()).of(group, window),
                    inputs.spend().get().of(name, window));
            CoreLimit decision =
                    CoreLimit.decide(name, group.budget().perWeek(), past, price, rules, lastWeek.get(name));
            result.statuses().add(decision);
            inputs.cpusPerCore()
                    .ifPresentOrElse(
                            cpus -> result.limitCpus(group, decision.limit().inCpus(cpus), source()),
                            () -> result.undecided().add(name));
        }
        return result;
    }

    @Override
    public PolicyResult rehearse(PolicyInputs inputs) {
        PolicyResult result = PolicyResult.empty();
        inputs.directory().withPolicy(PolicyType.CORE_LIMIT).forEach(group -> result.limitCpus(group, 0, source()));
        return result;
    }

    @Override
    public List<Gap> gaps(PolicyInputs inputs, ClusterSnapshot cluster) {
        return GpuGaps.in(cluster, inputs.directory().withPolicy(PolicyType.CORE_LIMIT));
    }
}
