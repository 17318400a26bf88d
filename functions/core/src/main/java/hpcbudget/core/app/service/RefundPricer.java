package hpcbudget.core.app.service;

import hpcbudget.core.app.Settings;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.ledger.AvailableBalance;
import hpcbudget.core.ledger.BalanceUnit;
import hpcbudget.core.metering.bill.BillRepository;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.history.SpendHistory;
import hpcbudget.core.metering.job.DailyUsage;
import hpcbudget.core.metering.rate.UsageLine;
import hpcbudget.core.store.DryRunSession;
import hpcbudget.core.store.StoreReader;
import java.time.LocalDate;

/** What use took from a balance on the day that it ran. In dollars that is its share of the group's bill for the day, once that has settled. */
public final class RefundPricer {
    private final Spend spend;
    private final DailyUsage usage;
    private final LocalDate settled;

    public RefundPricer(Settings settings, StoreReader store, LocalDate today) {
        SpendHistory past =
                SpendHistory.read(new DryRunSession(store), settings.attribution(today), settings.horizon(today));
        this.spend = past.spend();
        this.usage = past.usage();
        this.settled =
                new BillRepository(settings.costs()).settledThrough(store).orElse(LocalDate.MIN);
    }

    /** In millionths of the balance's unit. */
    public long worth(AvailableBalance funds, UsageLine line) {
        ServiceUnits units = line.use().units();
        ServiceUnits thatDay = usage.units(funds.account(), line.day());
        return funds.unit() == BalanceUnit.USD
                        && thatDay.micros() > 0
                        && !line.day().isAfter(settled)
                ? spend.of(funds.group(), line.day()).scaled(units, thatDay).micros()
                : funds.worth(units);
    }
}
