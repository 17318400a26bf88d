package hpcbudget.core.usage;

import static java.util.stream.Collectors.groupingBy;

import hpcbudget.core.charging.Pool;
import hpcbudget.core.charging.UsageLine;
import hpcbudget.core.charging.Use;
import hpcbudget.core.store.Records;
import hpcbudget.core.store.Seals;
import hpcbudget.core.store.Session;
import hpcbudget.core.store.Shelf;
import hpcbudget.core.store.Write;
import hpcbudget.core.value.DateRange;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Use by day, account and pool. It is kept a week to a record, so that even a very long job is one commit. */
public record UsageTotals(List<UsageLine> lines) {
    private static final Shelf<UsageTotals> SHELF = new Shelf<>("usage", UsageTotals.class);

    private record Cell(LocalDate day, String account, Pool pool) {}

    public static List<UsageLine> read(Records records, DateRange days) {
        return records.days(SHELF, new DateRange(DateRange.mondayOf(days.first()), days.last())).values().stream()
                .flatMap(week -> week.lines().stream())
                .filter(line -> days.contains(line.day()))
                .toList();
    }

    /** The writes that take some lines out of the totals and put others in. The seals of their days are broken at once. */
    static List<Write> replacing(Session session, List<UsageLine> removed, List<UsageLine> added) {
        List<UsageLine> changes = summed(Stream.concat(
                removed.stream()
                        .map(line -> new UsageLine(
                                line.day(),
                                line.account(),
                                line.pool(),
                                line.use().negated())),
                added.stream()));
        Seals.breakFor(session, changes.stream().map(UsageLine::day).toList());
        List<Write> writes = new ArrayList<>();
        changes.stream()
                .collect(groupingBy(line -> DateRange.mondayOf(line.day()).toString()))
                .forEach((monday, ofWeek) -> {
                    List<UsageLine> before =
                            session.get(SHELF, monday).map(UsageTotals::lines).orElse(List.of());
                    writes.add(SHELF.put(
                            monday, new UsageTotals(summed(Stream.concat(before.stream(), ofWeek.stream())))));
                });
        return writes;
    }

    private static List<UsageLine> summed(Stream<UsageLine> lines) {
        Map<Cell, Use> cells = new LinkedHashMap<>();
        lines.forEach(line -> cells.merge(new Cell(line.day(), line.account(), line.pool()), line.use(), Use::plus));
        return cells.entrySet().stream()
                .filter(cell -> !cell.getValue().equals(Use.NONE))
                .map(cell -> new UsageLine(
                        cell.getKey().day(),
                        cell.getKey().account(),
                        cell.getKey().pool(),
                        cell.getValue()))
                .toList();
    }
}
