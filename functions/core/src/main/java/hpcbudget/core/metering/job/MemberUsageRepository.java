package hpcbudget.core.metering.job;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.rate.UsageLine;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Keeps each day's use by user, so that sharing a day's cost need not open its jobs again. */
public record MemberUsageRepository(StoreSession session, MemberUsageChanges changes) {
    private static final RecordType<MemberUsage> DAYS = new RecordType<>("member-usage", MemberUsage.class);

    /** The days that had jobs. Those whose totals have changed since they were summed are brought up to date on the way. */
    public SortedMap<LocalDate, MemberUsage> read(DateRange days) {
        SortedMap<LocalDate, Long> bases = new TreeMap<>();
        new UsageRepository(session)
                .read(days)
                .forEach(
                        line -> bases.merge(line.day(), MemberUsageSum.basisOf(line.account(), line.use()), Long::sum));
        Map<String, MemberUsage> stored = session.days(DAYS, days);
        SortedMap<LocalDate, MemberUsage> found = new TreeMap<>();
        SortedMap<LocalDate, MemberUsageSum> stale = new TreeMap<>();
        bases.forEach((day, basis) -> Optional.ofNullable(stored.get(day.toString()))
                .map(known -> known.basis() == basis ? known : changes.appliedTo(day, known))
                .filter(known -> known.basis() == basis)
                .ifPresentOrElse(known -> found.put(day, known), () -> stale.put(day, new MemberUsageSum())));
        sumJobs(stale);
        stale.forEach((day, sum) -> found.put(day, sum.total()));
        session.commitInPieces(found.entrySet().stream()
                .filter(day -> !day.getValue().equals(stored.get(day.getKey().toString())))
                .map(day -> DAYS.put(day.getKey().toString(), day.getValue()))
                .toList());
        return found;
    }

    /** Stores these days' sums. Readers whose writes are thrown away would otherwise sum the same jobs again in every cycle. */
    public void refresh(DateRange days) {
        read(days);
    }

    void invalidate(LocalDate day) {
        if (session.get(DAYS, day.toString()).isPresent()) {
            session.commit(List.of(DAYS.delete(day.toString())));
        }
    }

    private void sumJobs(SortedMap<LocalDate, MemberUsageSum> days) {
        if (!days.isEmpty()) {
            new JobRepository(session).visit(new DateRange(days.firstKey(), days.lastKey()), job -> {
                for (UsageLine line : job.lines()) {
                    MemberUsageSum sum = days.get(line.day());
                    if (sum != null) {
                        sum.add(job.attempt(), line.account(), line.use());
                    }
                }
            });
        }
    }
}
