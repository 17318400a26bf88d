package hpcbudget.core.metering.job;

import static java.util.stream.Collectors.groupingBy;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.ValidSummaryRepository;
import hpcbudget.core.metering.rate.NodePool;
import hpcbudget.core.metering.rate.UsageAmounts;
import hpcbudget.core.metering.rate.UsageLine;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreReader;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Use by day, account and pool. It is kept a week to a record, so that even a very long job is one commit. */
public record WeeklyUsage(List<UsageLine> lines) {
    private static final RecordType<WeeklyUsage> SHELF = new RecordType<>("usage", WeeklyUsage.class);

    private record Cell(LocalDate day, String account, NodePool pool) {}

    public static List<UsageLine> read(StoreReader records, DateRange days) {
        return records.days(SHELF, new DateRange(DateRange.mondayOf(days.first()), days.last())).values().stream()
                .flatMap(week -> week.lines().stream())
                .filter(line -> days.contains(line.day()))
                .toList();
    }

    /** The writes that take some lines out of the totals and put others in. The seals of their days are broken at once. */
    static List<Write> replacing(StoreSession session, List<UsageLine> removed, List<UsageLine> added) {
        List<UsageLine> changes = summed(Stream.concat(
                removed.stream()
                        .map(line -> new UsageLine(
                                line.day(),
                                line.account(),
                                line.pool(),
                                line.use().negated())),
                added.stream()));
        ValidSummaryRepository.breakFor(
                session, changes.stream().map(UsageLine::day).toList());
        List<Write> writes = new ArrayList<>();
        changes.stream()
                .collect(groupingBy(line -> DateRange.mondayOf(line.day()).toString()))
                .forEach((monday, ofWeek) -> {
                    List<UsageLine> before =
                            session.get(SHELF, monday).map(WeeklyUsage::lines).orElse(List.of());
                    writes.add(SHELF.put(
                            monday, new WeeklyUsage(summed(Stream.concat(before.stream(), ofWeek.stream())))));
                });
        return writes;
    }

    private static List<UsageLine> summed(Stream<UsageLine> lines) {
        Map<Cell, UsageAmounts> cells = new LinkedHashMap<>();
        lines.forEach(
                line -> cells.merge(new Cell(line.day(), line.account(), line.pool()), line.use(), UsageAmounts::plus));
        return cells.entrySet().stream()
                .filter(cell -> !cell.getValue().equals(UsageAmounts.NONE))
                .map(cell -> new UsageLine(
                        cell.getKey().day(),
                        cell.getKey().account(),
                        cell.getKey().pool(),
                        cell.getValue()))
                .toList();
    }
}
