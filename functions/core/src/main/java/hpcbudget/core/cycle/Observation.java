package hpcbudget.core.cycle;

import hpcbudget.core.charging.Pricing;
import hpcbudget.core.charging.RateCard;
import hpcbudget.core.cluster.CpusPerCore;
import hpcbudget.core.cluster.MissingAccounts;
import hpcbudget.core.cluster.OpenQueues;
import hpcbudget.core.cluster.Snapshot;
import hpcbudget.core.cost.Attribution;
import hpcbudget.core.cost.BillAudit;
import hpcbudget.core.cost.CostBook;
import hpcbudget.core.cost.Spend;
import hpcbudget.core.department.Departments;
import hpcbudget.core.entry.Entries;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.Keeping;
import hpcbudget.core.group.Roster;
import hpcbudget.core.order.Orders;
import hpcbudget.core.past.Past;
import hpcbudget.core.policy.Facts;
import hpcbudget.core.price.ListPrices;
import hpcbudget.core.price.PriceBook;
import hpcbudget.core.settings.Settings;
import hpcbudget.core.store.Session;
import hpcbudget.core.terms.Terms;
import hpcbudget.core.usage.Usage;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.GroupName;
import hpcbudget.core.value.Money;
import hpcbudget.core.value.Problem;
import hpcbudget.core.value.Unavailable;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;

/** Makes the {@link Facts} of a cycle from its sources, leaving out whatever is not whole or cannot be believed. */
final class Observation {
    private final Settings settings;
    private final Ports ports;
    private final Session session;
    private final Orders orders;
    private final Instant now;
    private final LocalDate today;
    private final DateRange span;
    private final Roster roster;
    private final Sources sources;
    private final List<Problem> problems = new ArrayList<>();

    Observation(Settings settings, Ports ports, Session session, Orders orders, Instant now) {
        this.settings = settings;
        this.ports = ports;
        this.session = session;
        this.orders = orders;
        this.now = now;
        this.today = DateRange.dayOf(now);
        this.span = settings.horizon(today);
        this.roster = orders.appliedTo(settings.roster(today));
        this.sources = new Sources(ports, session, span.first(), now, problems::add);
        orders.release()
                .ifPresent(order -> problems.add(Problem.warning(
                                "released",
                                "The cluster has been released",
                                order.by() + " released it on " + DateRange.dayOf(order.at()) + " (" + order.reason()
                                        + "). Nothing is enforced until it is resumed.")
                        .withFix("hpcbudget resume --reason WHY")));
    }

    /** Jobs are read after Slurm's own counters, so that a limit made from both errs on the safe side. */
    Facts everything(BooleanSupplier timeIsLeft) {
        Optional<Snapshot> cluster = sources.cluster();
        Departments departments = settings.departments(today);
        examine(cluster, departments);
        PriceBook prices = new PriceBook(session, ports.catalogue(), settings.corePrice(), today);
        OptionalInt cpusPerCore = cpusPerCore(cluster, prices);
        RateCard rates = RateCard.accept(session, settings.rates(), today);

        boolean hasJobs = cpusPerCore.isPresent()
                && sources.collectJobs(cluster, pricing(rates, cpusPerCore.getAsInt(), cluster), timeIsLeft);
        CostBook book = new CostBook(settings.costs());
        boolean hasBill = sources.readBill(book);
        LocalDate settled = book.settledThrough(session).orElse(span.first().minusDays(1));

        Attribution attribution = settings.attribution(today);
        Past past = Past.read(session, attribution, span);
        Optional<Usage> usage = Optional.of(past.usage())
                .filter(unused -> hasJobs || ports.jobs().isEmpty());
        Optional<Spend> spend = Optional.of(past.spend())
                .filter(billed ->
                        hasBill && (hasJobs || !attribution.needsJobs()) && believable(billed, past.usage(), settled));
        departments.rollUp(past.spend());
        departments.rollUp(past.usage());

        Map<GroupName, Money> corePrices = corePrices(prices);
        Map<String, Money> listPrices = cluster.filter(
                        seen -> !roster.keptBy(Keeping.PACED).isEmpty())
                .map(seen -> ListPrices.perUnit(seen.nodes(), rates, prices, cpusPerCore.orElse(1), today))
                .orElse(Map.of());
        problems.addAll(prices.problems());
        return new Facts(
                now,
                roster,
                spend,
                settled,
                usage,
                corePrices,
                listPrices,
                cpusPerCore,
                cluster,
                rates,
                Entries.read(session),
                orders);
    }

    Facts clusterOnly() {
        return new Facts(
                now,
                roster,
                Optional.empty(),
                today,
                Optional.empty(),
                Map.of(),
                Map.of(),
                OptionalInt.empty(),
                sources.cluster(),
                new RateCard(Terms.fixed(List.of())),
                Entries.NONE,
                orders);
    }

    List<Problem> problems() {
        return problems;
    }

    private void examine(Optional<Snapshot> cluster, Departments departments) {
        if (ports.cluster().isEmpty() && roster.groups().stream().anyMatch(Group::enforced)) {
            problems.add(Problem.warning(
                    "cluster/none",
                    "Nothing is enforced",
                    "The mode is enforce, but cluster.transport is none. Set it to ssm or local."));
        }
        cluster.ifPresent(seen -> {
            problems.addAll(MissingAccounts.in(seen, roster));
            // The limits hold either way, so an open queue is only a warning here.
            OpenQueues.in(seen, roster, sources.queueTags()).forEach(problem -> problems.add(problem.failing(false)));
            problems.addAll(departments.misplaced(seen));
        });
    }

    /** Slurm holds a sub-account to its parent's limits, so one that is no group of its own is charged to the nearest group above it. */
    private Pricing pricing(RateCard rates, int cpusPerCore, Optional<Snapshot> cluster) {
        return cluster.map(seen -> new Pricing(
                        rates,
                        cpusPerCore,
                        seen.nodes(),
                        account -> seen.lineage(account).stream()
                                .filter(name -> roster.withAccount(name).isPresent())
                                .findFirst()
                                .orElse(account)))
                .orElseGet(() -> new Pricing(rates, cpusPerCore));
    }

    private Map<GroupName, Money> corePrices(PriceBook prices) {
        Map<GroupName, Money> byGroup = new HashMap<>();
        roster.groups().stream()
                .filter(group -> group.policy() != Keeping.NONE)
                .forEach(group -> prices.coreWeek(group).ifPresent(price -> byGroup.put(group.name(), price)));
        return byGroup;
    }

    /** The jobs on record can contradict a bill even when the latest could not be read. */
    private boolean believable(Spend spend, Usage recorded, LocalDate settled) {
        Optional<Problem> contradiction = BillAudit.contradiction(spend, recorded, roster, today, settled);
        problems.addAll(contradiction.map(List::of).orElseGet(() -> BillAudit.problems(spend, today)));
        return contradiction.isEmpty();
    }

    private OptionalInt cpusPerCore(Optional<Snapshot> cluster, PriceBook prices) {
        if (settings.cpusPerCore().isPresent()) {
            return settings.cpusPerCore();
        }
        if (cluster.isEmpty()) {
            return ports.cluster().isEmpty() ? OptionalInt.of(1) : OptionalInt.empty();
        }
        try {
            return OptionalInt.of(CpusPerCore.of(cluster.get().nodes(), prices::cores));
        } catch (Unavailable failure) {
            problems.add(CpusPerCore.question(failure));
            return OptionalInt.empty();
        }
    }
}
