package hpcbudget.core.app;

import static java.util.stream.Collectors.toMap;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.app.repository.SiteFunds;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Renames;
import hpcbudget.core.group.DailyBudgets;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.allocation.AllocationPolicy;
import hpcbudget.core.policy.corelimit.CoreLimit;
import hpcbudget.core.policy.corelimit.CoreLimitPolicy;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.core.policy.freeze.FreezePolicy;
import hpcbudget.core.policy.funds.FundsPolicy;
import hpcbudget.core.policy.gpulimit.GpuLimitPolicy;
import hpcbudget.core.policy.paced.PacedPolicy;
import hpcbudget.core.policy.provisioning.LeaverPolicy;
import hpcbudget.core.policy.resize.ResizeDecision;
import hpcbudget.core.policy.userlimit.UserLimitPolicy;
import hpcbudget.core.report.status.StatusWording;
import hpcbudget.core.report.view.AllocationView;
import hpcbudget.core.report.view.ClustersView;
import hpcbudget.core.report.view.CoreLimitView;
import hpcbudget.core.report.view.FreezeView;
import hpcbudget.core.report.view.FundsView;
import hpcbudget.core.report.view.GpuLimitView;
import hpcbudget.core.report.view.LeaverView;
import hpcbudget.core.report.view.PacedView;
import hpcbudget.core.report.view.PolicyView;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Every policy, with the view that puts it into words. A new one is added to the list here. */
public final class Policies {
    private record Listed(PolicyView view, Function<LocalDate, Optional<Policy>> onDay) {}

    private final Settings settings;
    private final Repositories store;
    private final List<Listed> all;

    /** Where two policies propose the same limit, the earlier in the list is named as its source. */
    public Policies(Settings settings, Repositories store) {
        this.settings = settings;
        this.store = store;
        this.all = List.of(
                new Listed(new FreezeView(), today -> Optional.of(new FreezePolicy())),
                new Listed(new LeaverView(), this::leavers),
                new Listed(new PolicyView() {}, today -> Optional.of(new UserLimitPolicy(settings.userLimits()))),
                new Listed(
                        new CoreLimitView(store.decisions()::week, settings.budgets()),
                        today -> Optional.of(new CoreLimitPolicy(
                                settings.coreLimit(),
                                limitsOfWeek(DateRange.mondayOf(today).minusWeeks(1)),
                                new DailyBudgets(
                                        store.budgets().read(),
                                        settings.coreLimit().window(today))))),
                new Listed(
                        new PacedView(settings.paced()),
                        today -> settings.paced()
                                .map(rules ->
                                        new PacedPolicy(rules, store.budgets().read(), today))),
                new Listed(new FundsView(), this::funds),
                new Listed(new GpuLimitView(), today -> Optional.of(new GpuLimitPolicy(settings.budgets(), today))),
                new Listed(
                        new AllocationView(settings.unitName()),
                        today -> Optional.of(
                                new AllocationPolicy(store.allocations().read()))),
                new Listed(new ClustersView(), today -> Optional.empty()));
    }

    /** Those that the site's settings call for. The day's budgets and allocations are put on record on the way. */
    public List<Policy> on(LocalDate today) {
        store.budgets().accept(settings.budgets(), today);
        store.allocations().accept(settings.allocations().rows(), today);
        return all.stream()
                .flatMap(listed -> listed.onDay().apply(today).stream())
                .toList();
    }

    /** It needs only the sheets and the cluster, so even a cycle that reads nothing else asks it. */
    public Optional<Policy> leavers(LocalDate today) {
        return settings.wantedAccounts(today).map(wanted -> new LeaverPolicy(wanted, settings.mode()));
    }

    /** What the doctor says of the accounts that are to be made, if the site has any made. */
    public Optional<List<Problem>> provisioningProblems(LocalDate today, ClusterSnapshot cluster) {
        return settings.wantedAccounts(today).map(wanted -> wanted.missingParents(cluster));
    }

    /** The cluster with the accounts that the next cycle makes, which the doctor need not miss. */
    public ClusterSnapshot onceProvisioned(LocalDate today, ClusterSnapshot cluster) {
        return settings.wantedAccounts(today)
                .map(wanted -> wanted.imaginedIn(cluster))
                .orElse(cluster);
    }

    public List<PolicyView> views() {
        return all.stream().map(Listed::view).toList();
    }

    public StatusWording wording() {
        return new StatusWording(views());
    }

    /** What the doctor says of the cluster's ceiling, if it has one. */
    public Optional<List<Problem>> ceilingProblems(ClusterSnapshot cluster) {
        return settings.resize().map(rules -> List.of(ResizeDecision.lastingBinding(rules, cluster)));
    }

    /** The sheet of funds is put on record only after it has been compared with the last. */
    private Optional<Policy> funds(LocalDate today) {
        SiteFunds funds = new SiteFunds(settings.fundSheets(today), store, today, today);
        store.funds().accept(settings.funds().rows(), today);
        return funds.any() ? Optional.of(new FundsPolicy(funds)) : Optional.empty();
    }

    private Map<GroupName, CoreLimit> limitsOfWeek(LocalDate monday) {
        Renames renames = store.renames().read();
        return store.decisions().week(monday).decisions().stream()
                .collect(toMap(
                        decision -> renames.presentName(decision.limit().group(), decision.at()),
                        WeeklyDecisions.Decision::limit,
                        (earlier, later) -> later));
    }
}
