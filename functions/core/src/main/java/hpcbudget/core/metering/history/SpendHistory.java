package hpcbudget.core.metering.history;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.ValidSummaryRepository;
import hpcbudget.core.metering.bill.Attribution;
import hpcbudget.core.metering.bill.BillRepository;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.job.DailyUsage;
import hpcbudget.core.metering.job.WeeklyUsage;
import hpcbudget.core.metering.rate.UsageLine;
import hpcbudget.core.store.StoreSession;
import java.time.YearMonth;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Spend and usage over a span of days, from the store alone. The last weeks are worked out from their lines, and each
 * earlier month comes from its {@link MonthlySummary}, so CPU time is known only for the last {@link #WEEKS_IN_FULL} weeks.
 */
public record SpendHistory(Spend spend, DailyUsage usage) {
    private static final int WEEKS_IN_FULL = 5;

    /** Digests that are missing or out of date are made on the way. */
    public static SpendHistory read(StoreSession session, Attribution attribution, DateRange span) {
        YearMonth firstInFull = YearMonth.from(span.last().minusWeeks(WEEKS_IN_FULL));
        DateRange recent = new DateRange(firstInFull.atDay(1), span.last()).within(span);
        List<UsageLine> lines = WeeklyUsage.read(session, recent);
        SpendHistory past = new SpendHistory(
                attribution.of(BillRepository.lines(session, recent), lines, span), DailyUsage.of(lines, span));

        Set<YearMonth> sealed = ValidSummaryRepository.read(session);
        String basis = attribution.key();
        for (YearMonth month : Stream.iterate(
                        YearMonth.from(span.first()), firstInFull::isAfter, each -> each.plusMonths(1))
                .toList()) {
            MonthlySummary digest = session.get(MonthlySummary.SHELF, month.toString())
                    .filter(stored -> sealed.contains(month) && stored.basis().equals(basis))
                    .orElseGet(() -> MonthlySummary.make(session, attribution, month));
            past.spend.add(digest.spend());
            past.usage.addUnits(digest.units());
        }
        return past;
    }
}
