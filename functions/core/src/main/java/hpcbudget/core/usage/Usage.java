package hpcbudget.core.usage;

import hpcbudget.core.charging.UsageLine;
import hpcbudget.core.value.Account;
import hpcbudget.core.value.DailyTotals;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.ServiceUnits;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;

/** What each account has used, over any range of days. */
public final class Usage {
    private final DailyTotals<String> units;
    private final DailyTotals<String> cpuSeconds;

    private final DailyTotals<String> unpricedCpuSeconds;

    public Usage(DateRange span) {
        this.units = new DailyTotals<>(span);
        this.cpuSeconds = new DailyTotals<>(span);

        this.unpricedCpuSeconds = new DailyTotals<>(span);
    }

    public static Usage of(List<UsageLine> lines, DateRange span) {
        Usage usage = new Usage(span);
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

    /** For days of which only the service units are kept. */
    public void addUnits(List<DailyTotals.Series<String>> byAccount) {
        byAccount.forEach(units::add);
    }

    public List<DailyTotals.Series<String>> dailyUnits() {
        return units.series();
    }

    /** Counts a child's use as its parent's too. */
    public void include(Account parent, Account child) {
        Stream.of(units, cpuSeconds, unpricedCpuSeconds).forEach(totals -> totals.include(parent.name(), child.name()));
    }

    public ServiceUnits units(Account account, DateRange days) {
        return new ServiceUnits(units.sum(account.name(), days));
    }

    public ServiceUnits units(Account account, LocalDate day) {
        return units(account, new DateRange(day, day));
    }

    public long cpuSeconds(Account account, DateRange days) {
        return cpuSeconds.sum(account.name(), days);
    }

    /** The part of {@link #cpuSeconds} that has no rate, and so is missing from {@link #units}. */
    public long unpricedCpuSeconds(Account account, DateRange days) {
        return unpricedCpuSeconds.sum(account.name(), days);
    }
}
