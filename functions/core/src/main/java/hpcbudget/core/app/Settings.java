package hpcbudget.core.app;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.app.access.PortalRules;
import hpcbudget.core.app.repository.SiteFunds;
import hpcbudget.core.cluster.ClusterKind;
import hpcbudget.core.cluster.LoginNodeRules;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.RowVersions;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.group.Member;
import hpcbudget.core.group.Mode;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.metering.bill.Attribution;
import hpcbudget.core.metering.bill.CostRules;
import hpcbudget.core.metering.history.Departments;
import hpcbudget.core.metering.machine.MeterRules;
import hpcbudget.core.metering.rate.CorePrice;
import hpcbudget.core.metering.rate.JobPricer;
import hpcbudget.core.metering.rate.NodeType;
import hpcbudget.core.metering.rate.RateCard;
import hpcbudget.core.policy.allocation.Allocation;
import hpcbudget.core.policy.allocation.AllocationLedger;
import hpcbudget.core.policy.corelimit.CoreLimitRules;
import hpcbudget.core.policy.funds.FundRules;
import hpcbudget.core.policy.paced.PacedRules;
import hpcbudget.core.policy.provisioning.ProvisioningRules;
import hpcbudget.core.policy.provisioning.WantedAccounts;
import hpcbudget.core.policy.resize.ResizeRules;
import hpcbudget.core.policy.userlimit.UserLimit;
import hpcbudget.core.report.finance.ChargebackRules;
import hpcbudget.core.report.mail.GroupSections;
import hpcbudget.core.report.mail.MailRules;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What a site has decided, apart from where things are kept.
 *
 * @param policyRules the options of each policy that has any, each of a type of its own
 * @param meter nothing if machines are not metered
 * @param clusters at least one
 * @param mail nothing if no mail is to be sent
 */
public record Settings(
        Mode mode,
        List<BudgetRow> budgets,
        List<Record> policyRules,
        Allocations allocations,
        List<UserLimit> userLimits,

        CorePrice corePrice,
        CostRules costs,
        Optional<MeterRules> meter,
        List<Cluster> clusters,
        Optional<MailRules> mail,
        List<Member> members,
        Optional<PortalRules> portal) {

    /**
     * The allocations that have been sold.
     *
     * @param holders the groups that are not on the budget sheet
     */
    public record Allocations(List<Allocation> rows, List<Group> holders, boolean refundNodeFailures) {
        public boolean any() {
            return !rows.isEmpty();
        }
    }

    public <T extends Record> Optional<T> rules(Class<T> type) {
        return policyRules.stream().filter(type::isInstance).map(type::cast).findFirst();
    }

    /** As they hold on one cluster, which is then their only one. */
    public Settings on(String name) {
        Cluster cluster = clusters.stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new BadInputException("--cluster: there is no cluster " + Text.quote(name) + "; "
                        + (listsClusters()
                                ? "the clusters are " + Text.list(clusterNames())
                                : "the configuration lists none under clusters")));
        Settings own = new Settings(
                mode,
                budgets,
                policyRules,
                allocations,
                userLimits,
                corePrice,
                costs,
                meter,
                List.of(cluster),
                mail,
                members,
                portal);
        return cluster.observed() ? own.observing() : own;
    }

    public boolean listsClusters() {
        return !cluster().name().equals(Cluster.UNNAMED);
    }

    /** Whether every cluster has prices of its own, so that the site needs no bill. */
    public boolean allOnPremises() {
        return clusters.stream().allMatch(each -> each.usdPerUnit().isPresent());
    }

    public List<String> clusterNames() {
        return clusters.stream().map(Cluster::name).toList();
    }

    /** The first cluster. Like {@link #resize}, {@link #rates} and {@link #cpusPerCore}, it is asked of {@link #on} where there may be several. */
    public Cluster cluster() {
        return clusters.get(0);
    }

    public Optional<ResizeRules> resize() {
        return cluster().resize();
    }

    public List<NodeType> rates() {
        return cluster().rates();
    }

    public OptionalInt cpusPerCore() {
        return cluster().cpusPerCore();
    }

    public CoreLimitRules coreLimit() {
        return rules(CoreLimitRules.class).orElseThrow();
    }

    public Optional<PacedRules> paced() {
        return rules(PacedRules.class);
    }

    /** Whether any group is to have a reserve. */
    public boolean reserves() {
        return SiteFunds.reserves(funds(), paced());
    }

    public FundRules funds() {
        return rules(FundRules.class).orElse(FundRules.NONE);
    }

    public boolean hasFunds(GroupName group) {
        return funds().has(group);
    }

    public ChargebackRules chargeback() {
        return rules(ChargebackRules.class).orElse(ChargebackRules.DEFAULT);
    }

    public LoginNodeRules loginNodes() {
        return rules(LoginNodeRules.class).orElse(LoginNodeRules.DEFAULT);
    }

    public boolean hasFunds() {
        return !funds().byGroup().isEmpty();
    }

    public SiteFunds.Sheets fundSheets(LocalDate today) {
        return new SiteFunds.Sheets(
                funds(),
                budgets,
                paced(),
                allocations.holders().stream().map(Group::name).collect(toSet()),
                departments(today),
                attribution(today),
                from -> horizon(today, from));
    }

    /** Until its period starts, a paced group is kept by its core limit. A group with funds keeps a core limit only if it has a weekly budget. */
    public GroupDirectory directory(LocalDate day) {
        boolean early = paced().filter(
                        rules -> day.isBefore(rules.calendar().first().first()))
                .isPresent();
        FundRules funds = funds();
        Stream<Group> budgeted = GroupDirectory.on(day, budgets).groups().stream()
                .map(group -> funds.has(group.name())
                                && (group.policy() == PolicyType.PACED
                                        || group.budget().amount().isZero())
                        ? group.with(group.budget(), PolicyType.FUNDS)
                        : group)
                .map(group -> early && group.policy() == PolicyType.PACED
                        ? group.with(group.budget(), PolicyType.CORE_LIMIT)
                        : group);
        return new GroupDirectory(
                Stream.concat(budgeted, allocations.holders().stream()).toList());
    }

    /** Nothing unless the site has its accounts made. */
    public Optional<WantedAccounts> wantedAccounts(LocalDate day) {
        return rules(ProvisioningRules.class)
                .map(rules -> new WantedAccounts(rules, directory(day), departments(day), funds().rows(), members));
    }

    public Departments departments(LocalDate day) {
        return new Departments(budgets, directory(day), day);
    }

    public Optional<GroupName> parentOf(GroupName group, LocalDate day) {
        return Optional.ofNullable(RowVersions.fixed(budgets).inForce(day).get(group.folded()))
                .map(BudgetRow::parent);
    }

    /** The days that any decision or letter looks at. */
    public DateRange horizon(LocalDate today) {
        return horizon(today, today);
    }

    /** The same, reaching back at least to an earlier day and to the start of its paced period. */
    public DateRange horizon(LocalDate today, LocalDate from) {
        LocalDate reach = DateRange.earlier(from, FundRules.firstDay(funds().rows(), today));
        LocalDate first = Stream.concat(
                        AllocationLedger.current(allocations.rows(), today).values().stream()
                                .map(Allocation::start),
                        paced().map(rules -> rules.firstDayNeeded(reach)).stream())
                .reduce(DateRange.mondayOf(today).minusWeeks(GroupSections.WEEKS_SHOWN), DateRange::earlier);
        return new DateRange(DateRange.earlier(first, reach), today);
    }

    /** The same, with nothing enforced. */
    public Settings observing() {
        List<BudgetRow> rows = budgets.stream()
                .map(row -> new BudgetRow(
                        row.group().observed(),
                        row.from(),
                        row.until(),
                        row.openingSpend(),
                        row.maxCores(),
                        row.maxGpus(),
                        row.parent()))
                .toList();
        return new Settings(
                Mode.OBSERVE,
                rows,
                policyRules,
                new Allocations(
                        allocations.rows(),
                        allocations.holders().stream().map(Group::observed).toList(),
                        allocations.refundNodeFailures()),
                userLimits,
                corePrice,
                costs,
                meter,
                clusters.stream().map(Cluster::observing).toList(),
                mail,
                members,
                portal);
    }

    /** For jobs that are priced without being recorded. */
    public JobPricer pricing() {
        return new JobPricer(
                new RateCard(RowVersions.fixed(rates())), cpusPerCore().orElse(1), List.of(), payers());
    }

    /** For a fund's own account, that of its group. Any other account is left as it is. */
    public UnaryOperator<String> payers() {
        Map<GroupName, AccountName> ofGroup = new HashMap<>();
        budgets.forEach(row -> ofGroup.put(row.group().name(), row.group().account()));
        Map<String, GroupName> groups = funds().groupsByAccount();
        return account -> Optional.ofNullable(groups.get(account))
                .map(ofGroup::get)
                .map(AccountName::name)
                .orElse(account);
    }

    public Attribution attribution(LocalDate day) {
        return new Attribution(directory(day), costs, meter.isPresent());
    }

    /**
     * What a site has decided for one of its clusters.
     *
     * @param name {@link #UNNAMED} at a site that does not list its clusters
     * @param observed whether nothing is enforced on it, whatever the groups' modes
     * @param cpusPerCore nothing if it is to be worked out from the cluster
     * @param usdPerUnit what a service unit costs on a cluster that has no bill
     */
    public record Cluster(
            String name,
            ClusterKind kind,
            boolean observed,
            Optional<ResizeRules> resize,
            List<NodeType> rates,
            OptionalInt cpusPerCore,
            Optional<Money> usdPerUnit) {
        public static final String UNNAMED = "";

        Cluster observing() {
            return new Cluster(
                    name, kind, true, resize.map(rules -> rules.in(Mode.OBSERVE)), rates, cpusPerCore, usdPerUnit);
        }
    }

    /** What an allocation counts, in the plural. */
    public String unitName() {
        return rates().isEmpty() ? "core-hours" : "service units";
    }
}
