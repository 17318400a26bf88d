package hpcbudget.core.app.portal;

import static java.util.stream.Collectors.groupingBy;

import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.app.service.FundLedgers;
import hpcbudget.core.app.service.WasteService;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.DailyBudgets;
import hpcbudget.core.group.WeeklyBudgets;
import hpcbudget.core.ledger.fund.DailyCost;
import hpcbudget.core.metering.job.JobOwner;
import hpcbudget.core.report.finance.WasteReport;
import hpcbudget.core.report.page.GroupPage;
import hpcbudget.core.report.page.SpendCharts;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The step of a cycle that prepares the portal's pages, from the store alone. */
public final class PageStep {
    private final Settings settings;
    private final Repositories store;
    private final CycleStatus status;
    private final DateRange recent;
    private final FundLedgers ledgers;
    private final SpendCharts charts;
    private final Map<Optional<GroupName>, List<WasteReport.Line>> waste;

    private PageStep(Settings settings, Repositories store, CycleStatus status) {
        LocalDate today = status.today();
        this.settings = settings;
        this.store = store;
        this.status = status;
        this.recent = new DateRange(today.minusDays(GroupPage.RECENT_DAYS - 1L), today);
        store.memberUsage().refresh(recent);
        this.ledgers =
                new FundLedgers(settings, store, today, settings.horizon(today).first());
        this.charts = new SpendCharts(
                ledgers.history(),
                new WeeklyBudgets(
                        new DailyBudgets(store.budgets().read(), recent),
                        store.orders().activeOn(today)),
                today);
        this.waste = WasteService.of(settings, store, status.directory(), recent).lines().stream()
                .collect(groupingBy(WasteReport.Line::group));
    }

    /** A site that has no portal section has pages from the first time that it serves them. */
    public static void afterCycle(Settings settings, Repositories store, CycleStatus status) {
        if (settings.portal().isPresent() || store.pages().prepared().isPresent()) {
            prepare(settings, store, status);
        }
    }

    public static void prepare(Settings settings, Repositories store, CycleStatus status) {
        new PageStep(settings, store, status).prepare();
    }

    private void prepare() {
        List<GroupStatus> groups = status.groups().stream()
                .filter(group -> group.summary().isPresent())
                .toList();
        store.pages()
                .replace(
                        status.at(),
                        new RoleDirectory(settings, status.today()).all(),
                        groups.stream().map(this::page).toList(),
                        new LatestJobs(settings, store, status).byGroup(recent));
        store.removeExpiredCredentials(status.at());
    }

    private GroupPage page(GroupStatus group) {
        List<WasteReport.Line> lines =
                waste.getOrDefault(Optional.of(group.group().name()), List.of());
        return new GroupPage(
                group,
                charts.of(group),
                shares(ledgers.cost(group)),
                lines.stream()
                        .map(line -> new GroupPage.QueueWaste(
                                line.queue(),
                                line.waste().used(),
                                line.waste().unused(),
                                line.waste().boot(),
                                line.waste().idle().plus(line.waste().empty())))
                        .toList(),
                WasteReport.of(lines).advice().map(WasteReport.Advice::sentence).orElse(""));
    }

    private List<GroupPage.Share> shares(DailyCost cost) {
        record UserInQueue(String user, String queue) {}
        Map<UserInQueue, Money> totals = new LinkedHashMap<>();
        for (LocalDate day : recent.days()) {
            Money all = cost.on(day);
            Map<JobOwner, Long> weights = all.isZero() ? Map.of() : cost.weights(day);
            long whole = weights.values().stream().mapToLong(Long::longValue).sum();
            weights.forEach((owner, weight) -> totals.merge(
                    new UserInQueue(owner.user(), owner.partition()), all.scaled(weight, whole), Money::plus));
            if (weights.isEmpty() && !all.isZero()) {
                totals.merge(new UserInQueue("", ""), all, Money::plus);
            }
        }
        return totals.entrySet().stream()
                .map(each ->
                        new GroupPage.Share(each.getKey().user(), each.getKey().queue(), each.getValue()))
                .toList();
    }
}
