package hpcbudget.cli.command.ledger;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toCollection;

import hpcbudget.cli.site.Installation;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.TextTable;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.DatedRow;
import hpcbudget.core.common.RowHistory;
import hpcbudget.core.common.RowVersions;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.AdminOrder;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.Group;
import hpcbudget.core.ledger.LedgerEntry;
import hpcbudget.core.metering.rate.RateCard;
import hpcbudget.core.policy.allocation.Allocation;
import hpcbudget.core.store.AuditEvent;
import hpcbudget.core.store.Store;
import hpcbudget.formats.input.Spelling;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "audit",
        description = "List who made each entry and gave each order, and when budgets, allocations and rates changed.",
        footer = "%nExample: hpcbudget audit --from 2025-03-01")
public final class AuditCommand implements Runnable {
    record Report(List<Line> changes) {}

    record Line(Instant at, String by, String what, String reason) {}

    /** Files carry no author; in a stack, the bucket's versions and CloudTrail say who uploaded them. */
    private static final String CONFIGURATION = "the configuration";

    @Option(names = "--from", paramLabel = "DATE", description = "Leave out earlier changes.")
    private LocalDate from = LocalDate.MIN;

    private final GlobalOptions common;

    public AuditCommand(GlobalOptions common) {
        this.common = common;
    }

    @Override
    public void run() {
        try (Installation site = common.site()) {
            Store store = site.store();
            List<Line> lines = Stream.of(
                            edits(
                                    RowHistory.read(store, BudgetRow.SHELF),
                                    row -> "budget of " + row.group().name() + ": "
                                            + row.group().budget().amount() + " a "
                                            + Spelling.of(row.group().budget().per()) + ", "
                                            + Spelling.of(row.group().mode()) + details(row)),
                            edits(
                                    RowHistory.read(store, Allocation.SHELF),
                                    row -> "allocation of " + row.group() + ": " + row.cores() + ", " + row.start()
                                            + " to " + row.end() + ", burst " + row.burst()),
                            edits(
                                    RowHistory.read(store, RateCard.SHELF),
                                    row -> "rate of " + row.name() + ": " + row.perHour() + " units a node-hour"),
                            store.all(LedgerEntry.SHELF).values().stream()
                                    .map(entry -> new Line(entry.at(), entry.by(), entry.request(), entry.reason())),
                            store.all(AuditEvent.SHELF).values().stream()
                                    .map(deed -> new Line(deed.at(), deed.by(), deed.what(), "")),
                            store.all(AdminOrder.SHELF).values().stream()
                                    .map(order -> new Line(order.at(), order.by(), order.request(), order.reason())))
                    .flatMap(each -> each)
                    .filter(line -> !DateRange.dayOf(line.at()).isBefore(from))
                    .sorted(comparing(Line::at))
                    .toList();
            TextTable table = new TextTable("When", "Who", "What", "Why");
            lines.forEach(line ->
                    table.add(line.at().truncatedTo(ChronoUnit.SECONDS), line.by(), line.what(), line.reason()));
            common.print(new Report(lines), table::toString);
        }
    }

    private static String details(BudgetRow row) {
        Group group = row.group();
        return ", " + Spelling.of(group.policy()) + ", account " + group.account()
                + (row.parent() == null ? "" : ", under " + row.parent())
                + (group.costCentre().isEmpty() ? "" : ", cost centre " + group.costCentre())
                + (group.owners().isEmpty() ? "" : ", mail to " + Text.list(group.owners()));
    }

    /** Terms are kept by the day, so that is as exact as their times are. */
    private static <T extends DatedRow> Stream<Line> edits(RowHistory<T> register, Function<T, String> describe) {
        return register.all().stream().flatMap(terms -> edits(terms, describe));
    }

    private static <T extends DatedRow> Stream<Line> edits(RowVersions<T> terms, Function<T, String> describe) {
        List<Line> lines = new ArrayList<>();
        Set<String> before = Set.of();
        for (Map.Entry<LocalDate, List<T>> version : terms.versions().entrySet()) {
            Instant day = DateRange.startOf(version.getKey());
            Set<String> earlier = before;
            Set<String> after = version.getValue().stream()
                    .map(row -> describe.apply(row) + (row.from() == null ? "" : ", from " + row.from()))
                    .collect(toCollection(LinkedHashSet::new));
            earlier.stream()
                    .filter(row -> !after.contains(row))
                    .forEach(row -> lines.add(new Line(day, CONFIGURATION, "drop " + row, "")));
            after.stream()
                    .filter(row -> !earlier.contains(row))
                    .forEach(row -> lines.add(new Line(day, CONFIGURATION, "set " + row, "")));
            before = after;
        }
        return lines.stream();
    }
}
