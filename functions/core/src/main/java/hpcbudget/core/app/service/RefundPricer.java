package hpcbudget.core.app.service;

import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.ClusterRegister;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.ledger.AvailableBalance;
import hpcbudget.core.ledger.BalanceUnit;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.history.JobCosts;
import hpcbudget.core.metering.history.SpendHistory;
import hpcbudget.core.metering.job.ChargedJob;
import hpcbudget.core.metering.job.DailyUsage;
import hpcbudget.core.metering.rate.UsageLine;
import hpcbudget.core.report.status.CycleStatus;
import java.time.LocalDate;
import java.util.Optional;

/** What use took from a balance on the day that it ran. In dollars that is what the meter says, or else its share of the group's settled bill for the day. */
final class RefundPricer {
    private final Spend spend;
    private final DailyUsage usage;
    private final LocalDate settled;
    private final ClusterRegister clusters;
    private final Optional<JobCosts> metered;

    RefundPricer(Settings settings, Repositories store, CycleStatus status) {
        LocalDate today = status.today();
        this.metered = settings.attribution(today).metered()
                ? Optional.of(JobCostService.costs(settings, store, status))
                : Optional.empty();
        SpendHistory past = store.dryRun().history().read(settings.attribution(today), settings.horizon(today));
        this.clusters = store.clusters().read();
        this.spend = past.spend();
        this.usage = past.usage();
        this.settled = store.bill(settings.costs()).settledThrough().orElse(LocalDate.MIN);
    }

    /** In millionths of the balance's unit. */
    long worth(AvailableBalance balance, ChargedJob job, UsageLine line) {
        ServiceUnits units = line.use().units();
        if (balance.unit() != BalanceUnit.USD) {
            return balance.worth(units);
        }
        Optional<Money> ownPrice = clusters.usdPerUnit(job.attempt().clusterKey(), line.day());
        if (ownPrice.isPresent()) {
            return ownPrice.get().scaled(units, ServiceUnits.ONE).micros();
        }
        DateRange day = new DateRange(line.day(), line.day());
        if (metered.isPresent()) {
            return metered.get().of(job, day).usd().micros();
        }
        ServiceUnits thatDay = usage.billedUnits(balance.account(), day);
        return thatDay.micros() > 0 && !line.day().isAfter(settled)
                ? spend.billed(balance.group(), day).scaled(units, thatDay).micros()
                : balance.worth(units);
    }
}
