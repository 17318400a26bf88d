package hpcbudget.core.metering.job;

import hpcbudget.core.common.DateRange;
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
import java.util.SortedMap;
import java.util.TreeMap;

/** Keeps each day's use by user, so that sharing a day's cost need not open its jobs again. */
public record MemberUsageRepository(StoreSession session) {
    private static final RecordType<MemberUsage> DAYS = new RecordType<>("member-usage", MemberUsage.class);

    private record Cell(String payer, JobOwner owner) {}

    /** The days that had jobs. Those whose totals have changed since they were summed are summed again on the way. */
    public SortedMap<LocalDate, MemberUsage> read(DateRange days) {
        SortedMap<LocalDate, Long> bases = new TreeMap<>();
        new UsageRepository(session)
                .read(days)
                .forEach(line -> bases.merge(
                        line.day(),
                        31L * line.account().hashCode() * line.use().cpuSeconds()
                                + line.use().units().micros(),
                        Long::sum));
        Map<String, MemberUsage> stored = session.days(DAYS, days);
        SortedMap<LocalDate, MemberUsage> found = new TreeMap<>();
        SortedMap<LocalDate, Map<Cell, UsageAmounts>> stale = new TreeMap<>();
        bases.forEach((day, basis) -> {
            MemberUsage known = stored.get(day.toString());
            if (known != null && known.basis() == basis) {
                found.put(day, known);
            } else {
                stale.put(day, new LinkedHashMap<>());
            }
        });
        if (stale.isEmpty()) {
            return found;
        }
        new JobRepository(session).visit(new DateRange(stale.firstKey(), stale.lastKey()), job -> {
            for (UsageLine line : job.lines()) {
                Map<Cell, UsageAmounts> cells = stale.get(line.day());
                if (cells != null) {
                    cells.merge(new Cell(line.account(), JobOwner.of(job.attempt())), line.use(), UsageAmounts::plus);
                }
            }
        });
        List<Write> writes = new ArrayList<>();
        stale.forEach((day, cells) -> {
            MemberUsage summed = new MemberUsage(
                    bases.getOrDefault(day, 0L),
                    cells.entrySet().stream()
                            .map(cell -> new MemberUsage.Line(
                                    cell.getKey().payer(),
                                    cell.getKey().owner(),
                                    cell.getValue().units(),
                                    cell.getValue().cpuSeconds()))
                            .toList());
            found.put(day, summed);
            writes.add(DAYS.put(day.toString(), summed));
        });
        session.commitInPieces(writes);
        return found;
    }
}
