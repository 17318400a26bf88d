package hpcbudget.core.app.repository;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.cluster.ClusterRegister;
import hpcbudget.core.common.Cores;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.RowVersions;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.ledger.fund.Fund;
import hpcbudget.core.ledger.fund.FundCheckpoints;
import hpcbudget.core.ledger.fund.FundRow;
import hpcbudget.core.ledger.fund.GroupFunds;
import hpcbudget.core.ledger.fund.MemberCap;
import hpcbudget.core.metering.bill.Attribution;
import hpcbudget.core.metering.bill.CostRules;
import hpcbudget.core.metering.bill.DayCosts;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.history.Departments;
import hpcbudget.core.metering.job.DailyUsage;
import hpcbudget.core.metering.job.MemberUsage;
import hpcbudget.core.policy.funds.DailyCosts;
import hpcbudget.core.policy.funds.FundRules;
import hpcbudget.core.policy.funds.FundSource;
import hpcbudget.core.policy.paced.BudgetFunds;
import hpcbudget.core.policy.paced.PacedRules;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each group's funds, put together from the sheets and the store. Cycles, statements and moves all draw on these. */
public final class SiteFunds implements FundSource {
    /**
     * What the configuration says.
     *
     * @param allocationOnly the groups that are not on the budget sheet
     * @param horizon the days that decisions look at, given an early day that they must include
     */
    public record Sheets(
            FundRules funds,
            List<BudgetRow> budgets,
            Optional<PacedRules> paced,
            Set<GroupName> allocationOnly,
            Departments departments,
            Attribution attribution,
            Function<LocalDate, DateRange> horizon) {}

    /** For how long a row that has left the sheet is still spoken of. */
    private static final int DAYS_REMEMBERED = 30;

    private final Sheets sheets;
    private final Repositories store;
    private final LocalDate today;
    private final LocalDate from;
    private final FundRules rules;
    private final Map<GroupName, Map<String, MemberCap>> caps;
    private final Map<GroupName, List<MemberCap>> capHistory;
    private final List<FundRow> removed;
    private @Nullable BudgetFunds budgets;
    private @Nullable Map<String, BudgetRow> sheet;

    /** It covers the days from an earlier one, even where no fund reaches so far back. */
    public SiteFunds(Sheets sheets, Repositories store, LocalDate today, LocalDate from) {
        this.sheets = sheets;
        this.store = store;
        this.today = today;
        this.from = from;
        this.rules = sheets.funds();
        this.caps = store.caps().inForce();
        this.capHistory = store.caps().byGroup();
        Set<String> listed = rules.rows().stream().map(FundRow::key).collect(toSet());
        this.removed = store.funds().read().all().stream()
                .filter(row -> !row.current().isEmpty()
                        || row.versions().lastKey().plusDays(DAYS_REMEMBERED).isAfter(today))
                .flatMap(row -> row.everyRow().reduce((earlier, later) -> later).stream())
                .filter(row -> !listed.contains(row.key()))
                .toList();
    }

    public boolean any() {
        return !rules.byGroup().isEmpty() || !caps.isEmpty() || !removed.isEmpty();
    }

    /** The days that any decision looks at: those of the settings, and those that caps and removed funds reach back to. */
    public DateRange horizon() {
        return sheets.horizon()
                .apply(Stream.concat(
                                caps.values().stream()
                                        .flatMap(own -> own.values().stream())
                                        .map(MemberCap::from),
                                removed.stream().map(FundRow::start))
                        .reduce(from, DateRange::earlier));
    }

    @Override
    public boolean concerns(GroupName group) {
        return rules.has(group) || caps.containsKey(group);
    }

    @Override
    public GroupFunds of(GroupName group) {
        if (budgets == null) {
            budgets = new BudgetFunds(sheets.paced(), store.budgets().read(), horizon());
        }
        List<FundRow> own = rules.rows(group);
        Map<String, MemberCap> ownCaps = caps.getOrDefault(group, Map.of());
        LocalDate first = ownCaps.values().stream()
                .map(MemberCap::from)
                .reduce(DateRange.earlier(from, FundRules.firstDay(own, today)), DateRange::earlier);
        List<Fund> funds = Stream.concat(own.stream().map(Fund::of), budgets.of(group, own, first).stream())
                .toList();
        boolean allocationOnly = sheets.allocationOnly().contains(group);
        return new GroupFunds(
                group,
                allocationOnly ? List.of(Fund.allocation(group, new DateRange(first, today))) : funds,
                capHistory.getOrDefault(group, List.of()),
                first);
    }

    @Override
    public DailyCosts costs(Spend spend, DailyUsage usage, LocalDate settled) {
        return new DailyCosts(spend, usage, settled, sheets.departments(), new DailyCosts.Owners() {
            @Override
            public SortedMap<LocalDate, MemberUsage> used(DateRange days) {
                return store.memberUsage().read(days);
            }

            @Override
            public Optional<DayCosts> metered(LocalDate day) {
                return sheets.attribution().metered()
                        ? Optional.of(store.costs(sheets.attribution()).day(day))
                                .filter(DayCosts::metered)
                        : Optional.empty();
            }

            @Override
            public String rules() {
                CostRules rules = sheets.attribution().rules();
                return sheets.attribution().metered() ? rules.split() + " " + rules.idle() : "";
            }

            @Override
            public ClusterRegister clusters() {
                return store.clusters().read();
            }
        });
    }

    @Override
    public List<FundRow> removed() {
        return removed;
    }

    @Override
    public Optional<Cores> maxCores(GroupName group) {
        if (sheet == null) {
            sheet = RowVersions.fixed(sheets.budgets()).inForce(today);
        }
        return Optional.ofNullable(sheet.get(group.folded()))
                .map(BudgetRow::maxCores)
                .or(() -> sheets.paced().flatMap(PacedRules::maxCores));
    }

    @Override
    public LocalDate billCompleteFrom() {
        return sheets.paced().flatMap(PacedRules::countFrom).orElse(LocalDate.MIN);
    }

    @Override
    public boolean reserves() {
        return reserves(rules, sheets.paced());
    }

    public static boolean reserves(FundRules funds, Optional<PacedRules> paced) {
        return funds.reserve() || paced.filter(PacedRules::reserve).isPresent();
    }

    @Override
    public boolean budgetsRenew() {
        return sheets.paced().filter(paced -> paced.calendar().renews()).isPresent();
    }

    @Override
    public List<FundRow> rows(GroupName group) {
        return rules.rows(group);
    }

    @Override
    public Set<String> capped(GroupName group) {
        return caps.getOrDefault(group, Map.of()).keySet();
    }

    @Override
    public FundCheckpoints checkpoints() {
        return store.fundCheckpoints();
    }
}
