package hpcbudget.core.metering.job;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.DailyTotals;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.metering.rate.UsageLine;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;

/** What each account has used, over any range of days. */
public final class DailyUsage {
    private final DailyTotals<String> units;
    private final DailyTotals<String> cpuSeconds;

    private final DailyTotals<String> unpricedCpuSeconds;
    private final DailyTotals<String> meteredUnits;
    private final DailyTotals<String> onPremisesUnits;
    private final DailyTotals<String> onPremisesCpuSeconds;

    public DailyUsage(DateRange span) {
        this.units = new DailyTotals<>(span);
        this.cpuSeconds = new DailyTotals<>(span);

        this.unpricedCpuSeconds = new DailyTotals<>(span);
        this.meteredUnits = new DailyTotals<>(span);
        this.onPremisesUnits = new DailyTotals<>(span);
        this.onPremisesCpuSeconds = new DailyTotals<>(span);
    }

    public static DailyUsage of(List<UsageLine> lines, DateRange span) {
        DailyUsage usage = new DailyUsage(span);
        lines.forEach(usage::add);
        return usage;
    }

    public void add(UsageLine line) {
        units.add(line.account(), line.day(), line.use().units().micros());
        cpuSeconds.add(line.account(), line.day(), line.use().cpuSeconds());

        if (!line.use().priced()) {
            unpricedCpuSeconds.add(line.account(), line.day(), line.use().unpricedCpuSeconds());
        }
    }

    /** For use of a cluster that has no bill, whose cost is known at once. */
    public void addOnPremises(UsageLine line) {
        add(line);
        meter(line.account(), line.day(), line.use().units());
        onPremisesUnits.add(line.account(), line.day(), line.use().units().micros());
        onPremisesCpuSeconds.add(line.account(), line.day(), line.use().cpuSeconds());
    }

    /** Those on clusters that have a bill. */
    public ServiceUnits billedUnits(AccountName account, DateRange days) {
        return new ServiceUnits(units.sum(account.name(), days) - onPremisesUnits.sum(account.name(), days));
    }

    public long billedCpuSeconds(AccountName account, DateRange days) {
        return cpuSeconds(account, days) - onPremisesCpuSeconds.sum(account.name(), days);
    }

    /** For days of which only the service units are kept. */
    public void addUnits(List<DailyTotals.Series<String>> byAccount) {
        byAccount.forEach(units::add);
    }

    public List<DailyTotals.Series<String>> dailyUnits() {
        return units.series();
    }

    /** Counts a child's use as its parent's too. */
    public void include(AccountName parent, AccountName child) {
        Stream.of(units, cpuSeconds, unpricedCpuSeconds, meteredUnits, onPremisesUnits, onPremisesCpuSeconds)
                .forEach(totals -> totals.include(parent.name(), child.name()));
    }

    public ServiceUnits units(AccountName account, DateRange days) {
        return new ServiceUnits(units.sum(account.name(), days));
    }

    /** Of the units of each of those days. */
    public long checksum(AccountName account, DateRange days) {
        return units.checksum(account.name(), days);
    }

    public ServiceUnits units(AccountName account, LocalDate day) {
        return units(account, DateRange.of(day));
    }

    /** Notes that the meter has put a cost on some of an account's units. */
    public void meter(String account, LocalDate day, ServiceUnits covered) {
        meteredUnits.add(account, day, covered.micros());
    }

    /** The units of a day whose cost can only be estimated until its bill comes. */
    public ServiceUnits unmeteredUnits(AccountName account, LocalDate day) {
        DateRange days = DateRange.of(day);
        return new ServiceUnits(Math.max(0, units.sum(account.name(), days) - meteredUnits.sum(account.name(), days)));
    }

    public long cpuSeconds(AccountName account, DateRange days) {
        return cpuSeconds.sum(account.name(), days);
    }

    /** The part of {@link #cpuSeconds} that has no rate, and so is missing from {@link #units}. */
    public long unpricedCpuSeconds(AccountName account, DateRange days) {
        return unpricedCpuSeconds.sum(account.name(), days);
    }
}
