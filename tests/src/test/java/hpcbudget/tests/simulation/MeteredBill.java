package hpcbudget.tests.simulation;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.bill.AccountBill;
import hpcbudget.core.metering.bill.CostLine;
import hpcbudget.core.metering.bill.CostSource;
import java.util.List;
import java.util.function.Function;

/** A bill that is read as sparingly as Cost Explorer's. */
public record MeteredBill(Function<DateRange, List<CostLine>> lines) implements CostSource {
    @Override
    public List<CostLine> read(DateRange days) {
        return lines.apply(days);
    }

    @Override
    public AccountBill wholeAccount(DateRange days) {
        throw new AssertionError("no cycle asks for this");
    }

    @Override
    public boolean billedPerRequest() {
        return true;
    }

    @Override
    public String key() {
        return "invented";
    }
}
