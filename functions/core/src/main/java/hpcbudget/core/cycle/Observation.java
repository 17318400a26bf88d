package hpcbudget.core.cycle;

import hpcbudget.core.cluster.Cluster;
import hpcbudget.core.cluster.CpusPerCore;
import hpcbudget.core.cluster.MissingAccounts;
import hpcbudget.core.cluster.Snapshot;
import hpcbudget.core.cost.BillAudit;
import hpcbudget.core.cost.CostBook;
import hpcbudget.core.cost.CostSource;
import hpcbudget.core.cost.Spend;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.Roster;
import hpcbudget.core.notice.GroupParts;
import hpcbudget.core.policy.Facts;
import hpcbudget.core.price.PriceBook;
import hpcbudget.core.store.Session;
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

/** Asks each source, and records what it says. A source that fails leaves a problem and a gap, and stops no other. */
final class Observation {
    private final Settings settings;
    private final Ports ports;
    private final Session session;
    private final Instant now;
    private final LocalDate today;
    private final List<Problem> problems = new ArrayList<>();

    /** What a cycle knows before it decides. */
    record View(Facts facts, Optional<Snapshot> cluster, List<Problem> problems) {}

    Observation(Settings settings, Ports ports, Session session, Instant now) {
        this.settings = settings;
        this.ports = ports;
        this.session = session;
        this.now = now;
        this.today = DateRange.dayOf(now);
    }

    View view() {
        Roster roster = settings.roster(today);
        Optional<Snapshot> cluster = ports.cluster().flatMap(this::observe);
        cluster.ifPresent(snapshot -> problems.addAll(MissingAccounts.in(snapshot, roster)));
        if (ports.cluster().isEmpty() && roster.groups().stream().anyMatch(Group::enforced)) {
            problems.add(Problem.warning(
                    "cluster/none",
                    "Nothing is enforced",
                    "The mode is enforce, but cluster.transport is none. Set it to ssm or local."));
        }
        Optional<Spend> spend = ports.costs().flatMap(source -> spend(source, roster));
        PriceBook prices = new PriceBook(session, ports.catalogue(), settings.corePrice(), today);
        Map<GroupName, Money> corePrices = new HashMap<>();
        roster.groups()
                .forEach(group -> prices.coreWeek(group).ifPresent(price -> corePrices.put(group.name(), price)));
        Facts facts = new Facts(now, roster, spend, corePrices, cpusPerCore(cluster, prices));
        problems.addAll(prices.problems());
        return new View(facts, cluster, problems);
    }

    private Optional<Snapshot> observe(Cluster cluster) {
        try {
            return Optional.of(cluster.observe());
        } catch (Unavailable failure) {
            problems.add(Problem.failure(
                    "cluster/unavailable",
                    "The cluster could not be read",
                    failure.reason() + " Nothing in Slurm was changed."));
            return Optional.empty();
        }
    }

    private Optional<Spend> spend(CostSource source, Roster roster) {
        DateRange span = new DateRange(DateRange.mondayOf(today).minusWeeks(GroupParts.WEEKS_SHOWN), today);
        try {
            new CostBook(settings.costs()).refresh(session, source, span.first(), now);
        } catch (Unavailable failure) {
            problems.add(Problem.failure(
                    "bill/unavailable",
                    "The bill could not be read",
                    failure.reason() + " Limits that depend on it stay as they are."));
            return Optional.empty();
        }
        Spend spend = Spend.of(CostBook.lines(session, span), roster, span);
        problems.addAll(BillAudit.problems(spend, today));
        return Optional.of(spend);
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
