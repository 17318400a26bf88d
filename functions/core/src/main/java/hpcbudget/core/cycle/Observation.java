package hpcbudget.core.cycle;

import hpcbudget.core.allocation.NodeFailureRefunds;
import hpcbudget.core.charging.Pricing;
import hpcbudget.core.charging.RateCard;
import hpcbudget.core.charging.UsageLine;
import hpcbudget.core.cluster.CpusPerCore;
import hpcbudget.core.cluster.MissingAccounts;
import hpcbudget.core.cluster.OpenQueues;
import hpcbudget.core.cluster.QueueTags;
import hpcbudget.core.cluster.Snapshot;
import hpcbudget.core.cost.BillAudit;
import hpcbudget.core.cost.CostBook;
import hpcbudget.core.cost.CostLine;
import hpcbudget.core.cost.CostSource;
import hpcbudget.core.cost.Spend;
import hpcbudget.core.entry.Entries;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.Keeping;
import hpcbudget.core.group.Roster;
import hpcbudget.core.order.Orders;
import hpcbudget.core.policy.Facts;
import hpcbudget.core.price.ListPrices;
import hpcbudget.core.price.PriceBook;
import hpcbudget.core.store.Session;
import hpcbudget.core.terms.Terms;
import hpcbudget.core.usage.JobBook;
import hpcbudget.core.usage.JobCollector;
import hpcbudget.core.usage.JobSource;
import hpcbudget.core.usage.Usage;
import hpcbudget.core.usage.UsageTotals;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.GroupName;
import hpcbudget.core.value.Money;
import hpcbudget.core.value.Problem;
import hpcbudget.core.value.Text;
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
import java.util.function.Supplier;

/** Asks each source, and records what it says. A source that fails leaves a problem and a gap, and stops no other. */
final class Observation {
    private final Settings settings;
    private final Ports ports;
    private final Session session;
    private final Instant now;
    private final LocalDate today;
    private final DateRange span;
    private final Orders orders;
    private final Roster roster;
    private final List<Problem> problems = new ArrayList<>();

    /** What a cycle knows before it decides. */
    record View(Facts facts, List<Problem> problems) {}

    Observation(Settings settings, Ports ports, Session session, Orders orders, Instant now) {
        this.orders = orders;
        this.settings = settings;
        this.ports = ports;
        this.session = session;
        this.now = now;
        this.today = DateRange.dayOf(now);
        this.span = settings.horizon(today);
        this.roster = orders.appliedTo(settings.roster(today));
        orders.release()
                .ifPresent(order -> problems.add(Problem.warning(
                                "released",
                                "The cluster has been released",
                                order.by() + " released it on " + DateRange.dayOf(order.at()) + " (" + order.reason()
                                        + "). Nothing is enforced until it is resumed.")
                        .withFix("hpcbudget resume --reason WHY")));
    }

    /** Jobs are read after Slurm's own counters, so that a limit made from both errs on the safe side. */
    View view(BooleanSupplier timeIsLeft) {
        Optional<Snapshot> cluster = cluster();
        PriceBook prices = new PriceBook(session, ports.catalogue(), settings.corePrice(), today);
        OptionalInt cpusPerCore = cpusPerCore(cluster, prices);
        RateCard rates =
                new RateCard(Terms.accept(session, RateCard.SHELF, new RateCard.Version(settings.rates()), today));
        Optional<List<UsageLine>> jobs = ports.jobs()
                .filter(source -> cpusPerCore.isPresent() && (source.isDump() || cluster.isPresent()))
                .flatMap(source -> jobs(
                        source,
                        cluster.map(seen -> seen.config().cluster()).orElse(""),
                        pricing(rates, cpusPerCore.getAsInt(), cluster),
                        timeIsLeft));
        Optional<Usage> usage = jobs.map(lines -> Usage.of(lines, span));
        Optional<Spend> spend = ports.costs()
                .flatMap(this::bill)
                .flatMap(bill -> attribute(bill, jobs))
                .filter(attributed -> believable(attributed, usage));
        if (settings.allocations().refundNodeFailures() && usage.isPresent()) {
            NodeFailureRefunds.make(session, settings.allocations().rows(), roster, now);
        }
        Departments departments = new Departments(settings.budgets(), roster, today);
        spend.ifPresent(departments::rollUp);
        usage.ifPresent(departments::rollUp);
        cluster.map(departments::misplaced).ifPresent(problems::addAll);
        Map<GroupName, Money> corePrices = new HashMap<>();
        roster.groups().stream()
                .filter(group -> group.policy() != Keeping.NONE)
                .forEach(group -> prices.coreWeek(group).ifPresent(price -> corePrices.put(group.name(), price)));
        Map<String, Money> listPrices = cluster.filter(
                        seen -> !roster.keptBy(Keeping.PACED).isEmpty())
                .map(seen -> ListPrices.perUnit(seen.nodes(), rates, prices, cpusPerCore.orElse(1), today))
                .orElse(Map.of());
        problems.addAll(prices.problems());
        LocalDate settled = new CostBook(settings.costs())
                .settledThrough(session)
                .orElse(span.first().minusDays(1));
        return new View(
                new Facts(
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
                        orders),
                problems);
    }

    View clusterOnly() {
        return new View(
                new Facts(
                        now,
                        roster,
                        Optional.empty(),
                        today,
                        Optional.empty(),
                        Map.of(),
                        Map.of(),
                        OptionalInt.empty(),
                        snapshot(),
                        new RateCard(Terms.fixed(List.of())),
                        new Entries(List.of()),
                        orders),
                problems);
    }

    private Optional<Snapshot> snapshot() {
        return ports.cluster()
                .flatMap(cluster -> attempt("cluster", "Nothing in Slurm was changed.", cluster::observe));
    }

    private Optional<Snapshot> cluster() {
        if (ports.cluster().isEmpty() && roster.groups().stream().anyMatch(Group::enforced)) {
            problems.add(Problem.warning(
                    "cluster/none",
                    "Nothing is enforced",
                    "The mode is enforce, but cluster.transport is none. Set it to ssm or local."));
        }
        Optional<Snapshot> snapshot = snapshot();
        snapshot.ifPresent(seen -> problems.addAll(MissingAccounts.in(seen, roster)));
        snapshot.ifPresent(seen -> ports.queueTags().ifPresent(tags -> problems.addAll(openQueues(seen, tags))));
        return snapshot;
    }

    /** The limits hold either way, so this is a warning; and if the tags cannot be read, it is left to the doctor to say so. */
    private List<Problem> openQueues(Snapshot cluster, QueueTags tags) {
        try {
            return OpenQueues.in(cluster, roster, tags.byQueue()).stream()
                    .map(problem -> problem.failing(false))
                    .toList();
        } catch (Unavailable failure) {
            return List.of();
        }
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

    private Optional<List<UsageLine>> jobs(
            JobSource source, String cluster, Pricing pricing, BooleanSupplier timeIsLeft) {
        JobBook book = new JobBook(session, pricing);
        Optional<Boolean> caughtUp = attempt(
                "record of jobs",
                "Limits that depend on it stay as they are.",
                () -> new JobCollector(session, source, book).collect(cluster, span.first(), now, timeIsLeft));
        if (caughtUp.equals(Optional.of(false))) {
            problems.add(
                    Problem.warning(
                            "jobs/behind",
                            "The record of jobs is catching up",
                            "There was more than one cycle could read. Limits that depend on it stay as they are until it is done."));
        }
        for (String partition : book.priceWhatHadNoRate()) {
            problems.add(
                    Problem.failure(
                            "rates/" + partition,
                            "Partition " + partition + " has no rate",
                            "Jobs ran in " + Text.quote(partition)
                                    + ", on nodes that no node type covers. They are kept, and will be charged once one does; `hpcbudget rates suggest` drafts it."));
        }
        return caughtUp.filter(done -> done).map(done -> UsageTotals.read(session, span));
    }

    private Optional<List<CostLine>> bill(CostSource source) {
        return attempt("bill", "Limits that depend on it stay as they are.", () -> {
            new CostBook(settings.costs()).refresh(session, source, span.first(), now);
            return CostBook.lines(session, span);
        });
    }

    private Optional<Spend> attribute(List<CostLine> bill, Optional<List<UsageLine>> jobs) {
        return settings.splitsBill() && jobs.isEmpty()
                ? Optional.empty()
                : Optional.of(settings.attribute(bill, jobs.orElse(List.of()), span));
    }

    private boolean believable(Spend spend, Optional<Usage> usage) {
        LocalDate settled =
                new CostBook(settings.costs()).settledThrough(session).orElseThrow();
        Optional<Problem> contradiction =
                usage.flatMap(used -> BillAudit.contradiction(spend, used, roster, today, settled));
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

    private <T> Optional<T> attempt(String source, String consequence, Supplier<T> read) {
        try {
            return Optional.of(read.get());
        } catch (Unavailable failure) {
            problems.add(Problem.failure(
                    "unavailable/" + source,
                    "The " + source + " could not be read",
                    failure.reason() + " " + consequence));
            return Optional.empty();
        }
    }
}
