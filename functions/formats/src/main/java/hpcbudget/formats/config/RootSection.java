package hpcbudget.formats.config;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.app.Settings;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.Mode;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.metering.bill.CostRules;
import hpcbudget.core.metering.rate.CorePrice;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.sheet.BudgetSheet;
import hpcbudget.formats.sheet.FundSheet;
import hpcbudget.formats.sheet.MemberSheet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The whole file. It checks that the sections fit together, and makes the settings of them. */
record RootSection(
        Mapping yaml,

        @Key(value = "Whether limits are applied. The sheet can override it for a group.", orElse = "observe")
        Mode mode,

        @Key("The budget sheet.") Optional<String> budgets,

        @Key("The sheet of funds: grants and courses, each with its amount, dates and code.")
        Optional<String> funds,

        @Key(value = "How budgets are kept. The sheet can override it for a group.", orElse = "core-limit")
        PolicyType policy,

        @Key("Options for the weekly core limit.") CoreLimitSection coreLimit,
        @Key("The period of paced budgets.") Optional<PacedSection> paced,
        @Key("Cores that are bought for a period.") List<AllocationSection> allocations,
        @Key("The constants of the ledger.") AllocationRulesSection allocationRules,
        @Key("Caps on single users.") List<UserLimitSection> userLimits,
        @Key("The ceiling on the cluster's size.") Optional<ResizeSection> resize,
        @Key("The price of a core: a number, or a machine.") Optional<CorePriceSection> corePrice,
        @Key("The bill: a file, or Cost Explorer.") CostsSection costs,

        @Key("An sacct dump to read in place of the cluster's accounting. Not in a stack.")
        Optional<UsageSection> usage,

        @Key("The machines that are billed. With it, their cost is metered job by job.")
        Optional<MachinesSection> machines,

        @Key("What jobs cost. Without it, a service unit is a core-hour.")
        Optional<RatesSection> rates,

        @Key("What the finance office needs of a month's chargeback and journal.")
        Optional<ChargebackSection> chargeback,

        @Key("Where things are kept. A stack uses its table and bucket.")
        StoreSection store,

        @Key("The head node.") ClusterSection cluster,

        @Key("Several clusters under one budget, in place of cluster, usage and resize.")
        List<ListedClusterSection> clusters,

        @Key("Without it, nothing is sent.") Optional<MailSection> mail,

        @Key("What users can read on the login nodes.") Optional<LoginNodeSection> loginNodes,

        @Key("The sheet of members.") Optional<String> members,

        @Key("With it, Slurm's accounts and associations are made from the sheets.")
        Optional<ProvisioningSection> provisioning,

        @Key("The portal. With it, each cycle prepares its pages.")
        Optional<PortalSection> portal) {

    /** Allocations that cannot work at all are refused before any mistake in their rows. */
    static RootSection read(InputFile file) {
        Mapping yaml = Mapping.root(file, DeclaredKey.names(RootSection.class));
        if (yaml.has("allocations") && !hasJobs(yaml)) {
            throw yaml.error("allocations", "allocations need a record of jobs; set cluster.transport, or usage.file");
        }
        return Binder.bind(yaml, RootSection.class);
    }

    private static boolean hasJobs(Mapping yaml) {
        Mapping cluster = yaml.section("cluster", DeclaredKey.names(ClusterSection.class));
        return yaml.has("usage")
                || yaml.sections("clusters", DeclaredKey.names(ListedClusterSection.class)).stream()
                        .anyMatch(ListedClusterSection::hasJobs)
                || Binder.bind(cluster, ClusterSection.class).transport() != AdapterConfig.Transport.NONE;
    }

    Configuration toConfiguration(Function<String, InputFile> sibling, Configuration.RunLocation location) {
        AdapterConfig adapters = adapters();
        new PlatformLimits(this).check(adapters, location);
        FundSheet fundSheet = funds.map(sibling).map(FundSheet::read).orElse(FundSheet.NONE);
        BudgetSheet sheet = budgets.map(
                        name -> BudgetSheet.read(sibling.apply(name), site().groupsMode(), policy, fundSheet.groups()))
                .orElse(new BudgetSheet(List.of(), List.of()));
        requireNeededSections(sheet.rows());
        Settings.Allocations allocated =
                AllocationSection.toAllocations(allocations, allocationRules, sheet.rows(), site().groupsMode());
        Set<GroupName> groups = Stream.concat(sheet.rows().stream().map(BudgetRow::group), allocated.holders().stream())
                .map(Group::name)
                .collect(toSet());
        MemberSheet memberSheet = members.map(name -> MemberSheet.read(sibling.apply(name), groups))
                .orElse(MemberSheet.NONE);
        List<Problem> warnings = Stream.of(
                        unused("the budget sheet", sheet.warnings()),
                        unused("the sheet of funds", fundSheet.warnings()),
                        unused("the sheet of members", memberSheet.warnings()))
                .flatMap(each -> each)
                .toList();
        return new Configuration(settings(sheet.rows(), allocated, groups, fundSheet, memberSheet), adapters, warnings);
    }

    SiteClusters site() {
        return new SiteClusters(this);
    }

    private static Stream<Problem> unused(String sheet, List<String> warnings) {
        return warnings.stream()
                .map(text -> Problem.warning("sheet/" + text, "Part of " + sheet + " is not used", text));
    }

    private Settings settings(
            List<BudgetRow> sheet,
            Settings.Allocations allocated,
            Set<GroupName> groups,
            FundSheet fundSheet,
            MemberSheet memberSheet) {
        return new Settings(
                site().groupsMode(),
                sheet,
                Stream.of(
                                Optional.of(coreLimit.toRules()),
                                chargeback.map(ChargebackSection::toRules),
                                provisioning.map(ProvisioningSection::toRules),
                                loginNodes.map(LoginNodeSection::toRules),
                                period().map(section -> section.toRules(sheet)),
                                funds.map(name -> fundSheet
                                        .toRules(sheet, allocated.holders())
                                        .withReserve(paced.filter(PacedSection::reserve)
                                                .isPresent())))
                        .<Record>flatMap(Optional::stream)
                        .toList(),
                allocated,
                UserLimitSection.toLimits(userLimits, groups),
                corePrice.map(CorePriceSection::toPrice).orElse(new CorePrice(null, null, null)),
                costs.toRules(),
                machines.map(MachinesSection::toRules),
                site().settings(),
                mail.map(MailSection::toRules),
                memberSheet.members(),
                portal.map(PortalSection::toRules));
    }

    private Optional<PacedSection> period() {
        return paced.filter(section -> funds.isEmpty() || !section.onlyReserve());
    }

    private AdapterConfig adapters() {
        if (yaml.has("costs")) {
            costs.yaml().requireOneOf("file", "costExplorer");
        }
        Optional<CostQuery> query = costs.toQuery();
        if (costs.split() == CostRules.Split.JOBS && !hasJobs(yaml)) {
            throw costs.yaml()
                    .error(
                            "split",
                            "the bill can be split only by a record of jobs; set cluster.transport, or usage.file");
        }
        if (machines.isPresent() && !hasJobs(yaml)) {
            throw yaml.error(
                    "machines",
                    "machines can be metered only with a record of jobs; set cluster.transport, or usage.file");
        }
        Optional<AdapterConfig.Ec2Machines> ec2 = machines.flatMap(MachinesSection::toEc2);
        if (ec2.isPresent()
                && site().connections().stream().allMatch(each -> each.transport() == AdapterConfig.Transport.NONE)) {
            throw yaml.error(
                    "machines",
                    "only the head node knows which node an instance served; set cluster.transport, or use machines.file");
        }
        return new AdapterConfig(
                budgets,
                costs.file(),
                query,
                machines.flatMap(MachinesSection::file),
                ec2,
                site().connections(),
                store.sqlite(),
                store.folder(),
                mail.map(MailSection::outbox).orElse(MailSection.OUTBOX),
                mail.flatMap(MailSection::smtp).map(SmtpSection::toServer));
    }

    private void requireNeededSections(List<BudgetRow> sheet) {
        if (provisioning.isPresent() && members.isEmpty()) {
            throw yaml.error("provisioning", "provisioning needs the sheet of members; add members: members.csv");
        }
        if (provisioning
                .flatMap(ProvisioningSection::parent)
                .filter(parent ->
                        sheet.stream().anyMatch(row -> row.group().account().equals(parent)))
                .isPresent()) {
            throw yaml.error(
                    "provisioning",
                    "its parent is a group's account; name another, or make that group a department with the sheet's parent column");
        }
        if (!sheet.isEmpty()
                && !yaml.has("costs")
                && site().settings().stream().anyMatch(each -> each.usdPerUnit().isEmpty())) {
            throw yaml.error(
                    "budgets",
                    "budgets need a bill; add costs: {costExplorer: {tag: YourTag}} or costs: {file: costs.csv}");
        }
        if (corePrice.isEmpty() && sheet.stream().anyMatch(row -> row.group().instanceType() == null)) {
            throw yaml.error(
                    "budgets",
                    "budgets need the price of a core; add corePrice: {instanceType: r5.large} or corePrice: {usdPerWeek: 23.688}");
        }

        if (period().isEmpty() && sheet.stream().anyMatch(row -> row.group().policy() == PolicyType.PACED)) {
            throw yaml.error(
                    yaml.has("policy") ? "policy" : "budgets",
                    "paced budgets need a period; add paced: {start: 2025-01-01, end: 2025-12-31}");
        }
    }
}
