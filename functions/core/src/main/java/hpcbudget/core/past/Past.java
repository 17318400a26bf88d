package hpcbudget.core.past;

import hpcbudget.core.charging.UsageLine;
import hpcbudget.core.cost.Attribution;
import hpcbudget.core.cost.CostBook;
import hpcbudget.core.cost.Spend;
import hpcbudget.core.store.Seals;
import hpcbudget.core.store.Session;
import hpcbudget.core.usage.Usage;
import hpcbudget.core.usage.UsageTotals;
import hpcbudget.core.value.DateRange;
import java.time.YearMonth;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Spend and usage over a span of days, from the store alone. The last weeks are worked out from their lines, and each
 * earlier month comes from its {@link Digest}, so CPU time is known only for the last {@link #WEEKS_IN_FULL} weeks.
 */
public record Past(Spend spend, Usage usage) {
    private static final int WEEKS_IN_FULL = 5;

    /** Digests that are missing or out of date are made on the way. */
    public static Past read(Session session, Attribution attribution, DateRange span) {
        YearMonth firstInFull = YearMonth.from(span.last().minusWeeks(WEEKS_IN_FULL));
        DateRange recent = new DateRange(firstInFull.atDay(1), span.last()).within(span);
        List<UsageLine> lines = UsageTotals.read(session, recent);
        Past past = new Past(attribution.of(CostBook.lines(session, recent), lines, span), Usage.of(lines, span));

        Set<YearMonth> sealed = Seals.read(session);
        String basis = attribution.key();
        for (YearMonth month : Stream.iterate(
                        YearMonth.from(span.first()), firstInFull::isAfter, each -> each.plusMonths(1))
                .toList()) {
            Digest digest = session.get(Digest.SHELF, month.toString())
                    .filter(stored -> sealed.contains(month) && stored.basis().equals(basis))
                    .orElseGet(() -> Digest.make(session, attribution, month));
            past.spend.add(digest.spend());
            past.usage.addUnits(digest.units());
        }
        return past;
    }
}
