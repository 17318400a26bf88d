package hpcbudget.core.past;

import hpcbudget.core.charging.UsageLine;
import hpcbudget.core.cost.Attribution;
import hpcbudget.core.cost.CostBook;
import hpcbudget.core.cost.Spend;
import hpcbudget.core.store.Seals;
import hpcbudget.core.store.Session;
import hpcbudget.core.store.Shelf;
import hpcbudget.core.usage.Usage;
import hpcbudget.core.usage.UsageTotals;
import hpcbudget.core.value.DailyTotals;
import hpcbudget.core.value.DateRange;
import java.time.YearMonth;
import java.util.List;

/**
 * A month's spend and service units, one number for each group and day. It is derived, so it can always be made again.
 *
 * @param basis the {@link Attribution#key} under which it was made
 */
public record Digest(String basis, Spend.Daily spend, List<DailyTotals.Series<String>> units) {
    static final Shelf<Digest> SHELF = new Shelf<>("digests", Digest.class);

    static Digest make(Session session, Attribution attribution, YearMonth month) {
        DateRange days = DateRange.of(month);
        List<UsageLine> usage = UsageTotals.read(session, days);
        Digest digest = new Digest(
                attribution.key(),
                attribution.of(CostBook.lines(session, days), usage, days).daily(),
                Usage.of(usage, days).dailyUnits());
        session.commit(List.of(SHELF.put(month.toString(), digest), Seals.seal(month)));
        return digest;
    }
}
