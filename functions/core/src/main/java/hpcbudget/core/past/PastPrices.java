package hpcbudget.core.past;

import hpcbudget.core.charging.UsageLine;
import hpcbudget.core.cost.CostBook;
import hpcbudget.core.cost.Spend;
import hpcbudget.core.entry.Funds;
import hpcbudget.core.entry.Unit;
import hpcbudget.core.settings.Settings;
import hpcbudget.core.store.Draft;
import hpcbudget.core.store.Records;
import hpcbudget.core.usage.Usage;
import hpcbudget.core.value.ServiceUnits;
import java.time.LocalDate;

/** What use took from a balance on the day that it ran. In dollars that is its share of the group's bill for the day, once that has settled. */
public final class PastPrices {
    private final Spend spend;
    private final Usage usage;
    private final LocalDate settled;

    public PastPrices(Settings settings, Records store, LocalDate today) {
        Past past = Past.read(new Draft(store), settings.attribution(today), settings.horizon(today));
        this.spend = past.spend();
        this.usage = past.usage();
        this.settled = new CostBook(settings.costs()).settledThrough(store).orElse(LocalDate.MIN);
    }

    /** In millionths of the balance's unit. */
    public long worth(Funds funds, UsageLine line) {
        ServiceUnits units = line.use().units();
        ServiceUnits thatDay = usage.units(funds.account(), line.day());
        return funds.unit() == Unit.USD && thatDay.micros() > 0 && !line.day().isAfter(settled)
                ? spend.of(funds.group(), line.day()).scaled(units, thatDay).micros()
                : funds.worth(units);
    }
}
