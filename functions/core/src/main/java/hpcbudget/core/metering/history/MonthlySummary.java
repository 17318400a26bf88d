package hpcbudget.core.metering.history;

import hpcbudget.core.common.DailyTotals;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.ValidSummaryRepository;
import hpcbudget.core.metering.bill.Attribution;
import hpcbudget.core.metering.bill.BillRepository;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.job.DailyUsage;
import hpcbudget.core.metering.job.WeeklyUsage;
import hpcbudget.core.metering.rate.UsageLine;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.time.YearMonth;
import java.util.List;

/**
 * A month's spend and service units, one number for each group and day. It is derived, so it can always be made again.
 *
 * @param basis the {@link Attribution#key} under which it was made
 */
public record MonthlySummary(String basis, Spend.Daily spend, List<DailyTotals.Series<String>> units) {
    static final RecordType<MonthlySummary> SHELF = new RecordType<>("digests", MonthlySummary.class);

    static MonthlySummary make(StoreSession session, Attribution attribution, YearMonth month) {
        DateRange days = DateRange.of(month);
        List<UsageLine> usage = WeeklyUsage.read(session, days);
        MonthlySummary digest = new MonthlySummary(
                attribution.key(),
                attribution.of(BillRepository.lines(session, days), usage, days).daily(),
                DailyUsage.of(usage, days).dailyUnits());
        session.commit(List.of(SHELF.put(month.toString(), digest), ValidSummaryRepository.seal(month)));
        return digest;
    }
}
