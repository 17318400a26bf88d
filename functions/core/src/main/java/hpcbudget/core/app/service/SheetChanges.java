package hpcbudget.core.app.service;

import static java.util.Objects.requireNonNull;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.app.service.RowChanges.Term;
import hpcbudget.core.cluster.ClusterRegister;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.Group;
import hpcbudget.core.ledger.fund.FundRow;
import hpcbudget.core.metering.rate.NodeType;
import hpcbudget.core.policy.allocation.Allocation;
import java.time.LocalDate;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.Stream;

/** The words for the rows of each sheet that is kept on record. */
final class SheetChanges {
    private static final RowChanges<BudgetRow> BUDGETS =
            new RowChanges<>(row -> "budget of " + row.group().name(), SheetChanges::terms);
    private static final RowChanges<FundRow> FUNDS =
            new RowChanges<>(row -> "fund " + row.name() + " of " + row.group(), SheetChanges::terms);
    private static final RowChanges<Allocation> ALLOCATIONS =
            new RowChanges<>(row -> "allocation of " + row.group(), SheetChanges::terms);

    private SheetChanges() {}

    static Stream<RowChanges.Change> in(Repositories store) {
        ClusterRegister register = store.clusters().read();
        Stream<RowChanges.Change> rates = register.names().isEmpty()
                ? rates("").in(store.rates().read())
                : register.names().stream()
                        .flatMap(name ->
                                rates(" on " + name).in(store.on(name).rates().read()));
        return Stream.of(
                        BUDGETS.in(store.budgets().read()),
                        FUNDS.in(store.funds().read()),
                        ALLOCATIONS.in(store.allocations().read()),
                        rates,
                        register.clusters().stream().flatMap(SheetChanges::prices))
                .flatMap(each -> each);
    }

    private static Stream<RowChanges.Change> prices(ClusterRegister.Entry cluster) {
        return cluster.usdPerUnit().entrySet().stream().map(price -> {
            SortedMap<LocalDate, Money> before = cluster.usdPerUnit().headMap(price.getKey());
            String from = before.isEmpty()
                    ? ""
                    : " from " + requireNonNull(before.get(before.lastKey())).inFull();
            return new RowChanges.Change(
                    price.getKey(),
                    "set usdPerUnit of " + cluster.name() + from + " to "
                            + price.getValue().inFull());
        });
    }

    private static RowChanges<NodeType> rates(String where) {
        return new RowChanges<>(row -> "rate of " + row.name() + where, SheetChanges::terms);
    }

    private static List<Term> terms(BudgetRow row) {
        Group group = row.group();
        return List.of(
                Term.of(
                        "amount",
                        group.budget().amount() + " a "
                                + Text.word(group.budget().per()),
                        "%s"),
                Term.of("mode", Text.word(group.mode()), "%s"),
                Term.of("policy", Text.word(group.policy()), "%s"),
                Term.of("account", group.account()),
                Term.of("department", row.parent(), "under %s"),
                Term.of("cost centre", group.costCentre()),
                Term.of("owners", group.owners(), "mail to %s"),
                Term.of("instanceType", group.instanceType()),
                Term.of("openingSpend", row.openingSpend()),
                Term.of("maxCores", row.maxCores()),
                Term.of("maxGpus", row.maxGpus()),
                Term.of("first day", row.from(), "from %s"),
                Term.of("last day", row.until(), "until %s"));
    }

    private static List<Term> terms(FundRow row) {
        return List.of(
                Term.of("amount", row.amount(), "%s"),
                Term.of("start", row.start(), "from %s"),
                Term.of("end", row.end(), "until %s"),
                Term.of("code", row.code()),
                Term.of("account", row.account()),
                Term.of("users", row.users()),
                Term.of("partitions", row.partitions()),
                Term.of("perUser", row.perUser()),
                Term.of("leadDays", row.leadDays()));
    }

    private static List<Term> terms(Allocation row) {
        return List.of(
                Term.of("size", row.cores(), "%s"),
                Term.of("period", row.start() + " to " + row.end(), "%s"),
                Term.of("burst", row.burst()),
                Term.of("storageGb", row.storageGb(), ""),
                Term.of("openingDays", row.rules().openingDays(), ""),
                Term.of("windowDays", row.rules().windowDays(), ""),
                Term.of("drainFactor", row.rules().drainFactor(), ""),
                Term.of("first day", row.from(), "from %s"));
    }

    private static List<Term> terms(NodeType row) {
        return List.of(
                Term.of("units a node-hour", row.perHour(), "%s units a node-hour"),
                Term.of("partitions", row.partitions(), ""),
                Term.of("nodes", row.nodes(), ""),
                Term.of("cpus", row.cpus(), ""),
                Term.of("memory in MB", row.memoryMb(), ""),
                Term.of("gpus", row.gpus(), ""),
                Term.of("wholeNode", row.wholeNode(), ""),
                Term.of("usdPerHour", row.usdPerHour(), ""),
                Term.of("first day", row.from(), "from %s"));
    }
}
