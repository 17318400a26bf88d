package hpcbudget.core.metering.job;

import static java.util.stream.Collectors.groupingBy;

import hpcbudget.core.common.ClusterKey;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.ValidSummaryRepository;
import hpcbudget.core.metering.rate.NodePool;
import hpcbudget.core.metering.rate.UsageAmounts;
import hpcbudget.core.metering.rate.UsageLine;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Keeps use by day, account and pool. */
public record UsageRepository(StoreSession session) {
    private static final RecordType<WeeklyUsage> WEEKS = new RecordType<>("usage", WeeklyUsage.class).perCluster();

    private record Cell(LocalDate day, String account, NodePool pool) {}

    public List<UsageLine> read(DateRange days) {
        return byCluster(days).values().stream().flatMap(List::stream).toList();
    }

    public Map<ClusterKey, List<UsageLine>> byCluster(DateRange days) {
        Map<ClusterKey, List<UsageLine>> lines = new LinkedHashMap<>();
        session.days(WEEKS, new DateRange(DateRange.mondayOf(days.first()), days.last()))
                .forEach((key, week) -> week.lines().stream()
                        .filter(line -> days.contains(line.day()))
                        .forEach(lines.computeIfAbsent(ClusterKey.of(key), unused -> new ArrayList<>())::add));
        return lines;
    }

    /** The writes that take some lines out of the totals and put others in. The summaries of their months are invalidated at once. */
    List<Write> replacing(List<UsageLine> removed, List<UsageLine> added) {
        List<UsageLine> changes = summed(Stream.concat(
                removed.stream()
                        .map(line -> new UsageLine(
                                line.day(),
                                line.account(),
                                line.pool(),
                                line.use().negated())),
                added.stream()));
        new ValidSummaryRepository(session)
                .invalidate(changes.stream().map(UsageLine::day).toList());
        List<Write> writes = new ArrayList<>();
        changes.stream()
                .collect(groupingBy(line -> DateRange.mondayOf(line.day()).toString()))
                .forEach((monday, ofWeek) -> {
                    List<UsageLine> before =
                            session.get(WEEKS, monday).map(WeeklyUsage::lines).orElse(List.of());
                    writes.add(WEEKS.put(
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
