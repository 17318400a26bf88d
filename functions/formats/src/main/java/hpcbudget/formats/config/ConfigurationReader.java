package hpcbudget.formats.config;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.toSet;

import hpcbudget.core.app.Settings;
import hpcbudget.core.common.Cores;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.Mode;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.metering.bill.CostRules;
import hpcbudget.core.metering.rate.CorePrice;
import hpcbudget.core.policy.corelimit.CoreLimitRules;
import hpcbudget.core.policy.userlimit.UserLimit;
import hpcbudget.core.report.mail.MailRules;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.input.InstanceTypes;
import hpcbudget.formats.input.Spelling;
import hpcbudget.formats.sheet.BudgetSheet;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads the sections of the configuration, and checks that they fit together. */
final class ConfigurationReader {
    private final Configuration.RunLocation home;
    private final Section root;
    private final Section costs;
    private final Section cluster;
    private final Section mail;

    ConfigurationReader(InputFile yaml, Configuration.RunLocation home) {
        this.home = home;
        this.root = Section.root(
                yaml,
                "mode",
                "budgets",
                "policy",
                "coreLimit",
                "paced",
                "allocations",
                "allocationRules",
                "userLimits",
                "resize",
                "corePrice",
                "costs",
                "usage",
                "rates",
                "store",
                "cluster",
                "mail");
        this.costs = root.section("costs", "file", "costExplorer", "split", "idle", "settleDays", "refreshHours");
        this.cluster = root.section("cluster", "transport", "name", "cpusPerCore");
        this.mail = root.section("mail", "from", "admin", "outbox", "ownersWhileObserving", "userDomain");
    }

    Configuration read(Function<String, InputFile> sibling) {
        Mode mode = root.optional("mode", Scalars.choice(Mode.class)).orElse(Mode.OBSERVE);
        PolicyType policy = root.optional("policy", BudgetSheet::policy).orElse(PolicyType.CORE_LIMIT);
        AdapterConfig wiring = wiring();
        CorePrice price = corePrice();
        BudgetSheet sheet = wiring.budgets()
                .map(name -> BudgetSheet.read(sibling.apply(name), mode, policy))
                .orElse(new BudgetSheet(List.of(), List.of()));
        if (!sheet.rows().isEmpty() && !root.has("costs")) {
            throw root.error(
                    "budgets",
                    "budgets need a bill; add costs: {costExplorer: {tag: YourTag}} or costs: {file: costs.csv}");
        }
        if (!root.has("corePrice")
                && sheet.rows().stream().anyMatch(row -> row.group().instanceType() == null)) {
            throw root.error(
                    "budgets",
                    "budgets need the price of a core; add corePrice: {instanceType: r5.large} or corePrice: {usdPerWeek: 23.688}");
        }
        if (root.has("allocations") && wiring.dump().isEmpty() && wiring.transport() == AdapterConfig.Transport.NONE) {
            throw root.error("allocations", "allocations need a record of jobs; set cluster.transport, or usage.file");
        }
        Settings.Allocations allocations = new AllocationsReader(mode, sheet.rows()).read(root);
        Settings settings = new Settings(
                mode,
                sheet.rows(),
                coreLimit(),
                PacedReader.read(root, sheet.rows()),
                allocations,
                userLimits(sheet.rows(), allocations),
                ResizeReader.read(root, mode),
                price,
                costRules(),
                RatesReader.read(root),
                cluster.number("cpusPerCore", 1, 8),
                mailRules());
        return new Configuration(
                settings,
                wiring,
                sheet.warnings().stream()
                        .map(text -> Problem.warning("sheet/" + text, "Part of the budget sheet is not used", text))
                        .toList());
    }

    private List<UserLimit> userLimits(List<BudgetRow> budgets, Settings.Allocations allocations) {
        Set<GroupName> groups = Stream.concat(budgets.stream().map(BudgetRow::group), allocations.holders().stream())
                .map(Group::name)
                .collect(toSet());
        return root.sections("userLimits", "group", "user", "maxCores").stream()
                .map(entry -> {
                    GroupName group = entry.required("group", GroupName::new);
                    if (!groups.contains(group)) {
                        throw entry.error(
                                "group",
                                group + " has no budget or allocation; "
                                        + Spelling.hint(group.toString(), new TreeSet<>(groups)));
                    }
                    return new UserLimit(
                            group,
                            entry.required("user", Scalars.matching("\\w[\\w.-]{0,63}", "a login name")),
                            new Cores(entry.required("maxCores", Scalars.between(0, 10_000_000))));
                })
                .toList();
    }

    private AdapterConfig wiring() {
        if (root.has("costs")) {
            costs.requireOneOf("file", "costExplorer");
        }
        Section store = root.section("store", "sqlite", "folder");
        AdapterConfig wiring = new AdapterConfig(
                root.text("budgets"),
                costs.text("file"),
                costs.has("costExplorer") ? Optional.of(CostQuery.read(costs, split())) : Optional.empty(),
                dump(),
                cluster.optional("transport", Scalars.choice(AdapterConfig.Transport.class))
                        .orElse(AdapterConfig.Transport.NONE),
                cluster.optional("name", Scalars.matching("[a-zA-Z][a-zA-Z0-9-]{0,59}", "a ParallelCluster name")),
                store.text("sqlite").orElse("state.db"),
                store.text("folder").orElse("hpcbudget-data"),
                mail.text("outbox").orElse("outbox"));
        if (split() && wiring.dump().isEmpty() && wiring.transport() == AdapterConfig.Transport.NONE) {
            throw costs.error(
                    "split", "the bill can be split only by a record of jobs; set cluster.transport, or usage.file");
        }
        if (home == Configuration.RunLocation.STACK) {
            requireReachableFromStack(wiring);
        } else if (home == Configuration.RunLocation.THIS_MACHINE) {
            requireReachableFromHere(wiring);
        }
        return wiring;
    }

    private boolean split() {
        return costRules().split() == CostRules.Split.JOBS;
    }

    private Optional<AdapterConfig.Dump> dump() {
        Section usage = root.section("usage", "file", "timeZone", "columns");
        return root.has("usage")
                ? Optional.of(new AdapterConfig.Dump(
                        usage.required("file", Scalars::text),
                        usage.optional("timeZone", Scalars::zone).orElse(UTC),
                        usage.list("columns", Scalars::text).stream()
                                .flatMap(names -> Stream.of(names.split(",", -1)))
                                .toList()))
                : Optional.empty();
    }

    private void requireReachableFromStack(AdapterConfig wiring) {
        if (wiring.dump().isPresent()) {
            throw root.error("usage", "a stack reads jobs from its cluster; remove this section");
        }
        if (wiring.costFile().isPresent()) {
            throw costs.error("file", "a stack reads its bill from AWS; use costs: {costExplorer: {tag: YourTag}}");
        }
        if (wiring.transport() == AdapterConfig.Transport.LOCAL) {
            throw cluster.error("transport", "a stack reaches the head node through SSM; write ssm");
        }
    }

    private void requireReachableFromHere(AdapterConfig wiring) {
        if (wiring.transport() == AdapterConfig.Transport.SSM) {
            throw cluster.error(
                    "transport", "only a deployed stack can use ssm; add --stack NAME, or write local or none");
        }
        if (wiring.costQuery().filter(CostQuery::thisClusterOnly).isPresent()
                && wiring.clusterName().isEmpty()) {
            throw costs.error(
                    "costExplorer",
                    "the cluster's name is needed to pick out its cost; add cluster: {name: YourCluster}, or --stack NAME");
        }
    }

    private CorePrice corePrice() {
        Section price = root.section("corePrice", "usdPerWeek", "instanceType", "region");
        if (root.has("corePrice")) {
            price.requireOneOf("usdPerWeek", "instanceType");
        }
        return new CorePrice(
                price.optional("usdPerWeek", Scalars::price).orElse(null),
                price.optional("instanceType", InstanceTypes::parse).orElse(null),
                price.optional(
                                "region",
                                Scalars.matching("[a-z]{2}(-[a-z]+){1,2}-\\d", "a region; write one such as eu-west-1"))
                        .orElse(null));
    }

    private CoreLimitRules coreLimit() {
        Section rules = root.section("coreLimit", "floor", "maxStepPercent", "daily");
        CoreLimitRules usual = CoreLimitRules.DEFAULT;
        return new CoreLimitRules(
                rules.optional("floor", Scalars.between(0, 1_000_000))
                        .map(Cores::new)
                        .orElse(usual.floor()),
                rules.number("maxStepPercent", 1, 100).orElse(usual.maxStepPercent()),
                rules.optional("daily", Scalars::flag).orElse(usual.daily()));
    }

    private CostRules costRules() {
        return new CostRules(
                costs.number("settleDays", 0, 14).orElse(CostRules.DEFAULT.settleDays()),
                costs.optional("refreshHours", Scalars.between(1, 24))
                        .map(Duration::ofHours)
                        .orElse(CostRules.DEFAULT.refresh()),
                costs.optional("split", Scalars.choice(CostRules.Split.class)).orElse(CostRules.DEFAULT.split()),
                costs.optional("idle", Scalars.choice(CostRules.Idle.class)).orElse(CostRules.DEFAULT.idle()));
    }

    private Optional<MailRules> mailRules() {
        return root.has("mail")
                ? Optional.of(new MailRules(
                        mail.required("from", EmailAddress::new),
                        mail.required("admin", EmailAddress::new),
                        mail.optional("ownersWhileObserving", Scalars::flag).orElse(false),
                        mail.optional(
                                "userDomain",
                                Scalars.matching(
                                        "[a-zA-Z0-9-]{1,40}(\\.[a-zA-Z0-9-]{1,30}){1,4}",
                                        "a domain; write one such as example.org"))))
                : Optional.empty();
    }
}
