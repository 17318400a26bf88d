package hpcbudget.core.metering.history;

import hpcbudget.core.cluster.ClusterRepository;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.ValidSummaryRepository;
import hpcbudget.core.metering.bill.Attribution;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads spend and usage from the store alone. The last weeks are worked out from their lines, and each earlier month comes from its {@link MonthlySummary}. */
public record SpendHistoryRepository(StoreSession session) {
    private static final RecordType<MonthlySummary> SUMMARIES = new RecordType<>("digests", MonthlySummary.class);
    private static final int WEEKS_IN_FULL = 5;

    /** Summaries that are missing or out of date are made on the way. A group that comes or goes outdates only the months in which it has something. */
    public SpendHistory read(Attribution attribution, DateRange span) {
        YearMonth firstInFull = YearMonth.from(span.last().minusWeeks(WEEKS_IN_FULL));
        SpendHistory history = new CostRepository(session, attribution)
                .history(new DateRange(firstInFull.atDay(1), span.last()).within(span), span);
        Set<YearMonth> valid = new ValidSummaryRepository(session).read();
        String basis = new ClusterRepository(session).read().firstPrices() + attribution.key();
        Map<String, Optional<Set<String>>> changes = new HashMap<>();
        for (YearMonth month : Stream.iterate(
                        YearMonth.from(span.first()), firstInFull::isAfter, each -> each.plusMonths(1))
                .toList()) {
            MonthlySummary summary = session.get(SUMMARIES, month.toString())
                    .filter(stored -> valid.contains(month)
                            && changes.computeIfAbsent(
                                            stored.basis(), earlier -> MonthlySummary.groupsChanged(earlier, basis))
                                    .filter(stored::lacks)
                                    .isPresent())
                    .orElseGet(() -> summarize(attribution, basis, month));
            history.spend().add(summary.spend());
            history.usage().addUnits(summary.units());
        }
        return history;
    }

    private MonthlySummary summarize(Attribution attribution, String basis, YearMonth month) {
        SpendHistory history =
                new CostRepository(session, attribution).history(DateRange.of(month), DateRange.of(month));
        MonthlySummary summary = new MonthlySummary(
                basis, history.spend().daily(), history.usage().dailyUnits());
        session.commit(
                List.of(SUMMARIES.put(month.toString(), summary), new ValidSummaryRepository(session).marking(month)));
        return summary;
    }
}
