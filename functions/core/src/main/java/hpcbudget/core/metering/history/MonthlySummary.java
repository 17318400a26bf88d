package hpcbudget.core.metering.history;

import hpcbudget.core.common.DailyTotals;
import hpcbudget.core.metering.bill.Attribution;
import hpcbudget.core.metering.bill.Spend;
import java.util.List;

/**
 * A month's spend and service units, one number for each group and day. It is derived, so it can always be made again.
 *
 * @param basis the {@link Attribution#key} under which it was made
 */
public record MonthlySummary(String basis, Spend.Daily spend, List<DailyTotals.Series<String>> units) {}
