package hpcbudget.core.metering.bill;

import hpcbudget.core.common.DateRange;
import java.util.List;

/** Where the bill comes from. */
public interface CostSource {
    /**
     * The whole bill for those days. A day with no line cost nothing.
     *
     * @throws UnavailableException if any part of it could not be read
     */
    List<CostLine> read(DateRange days);

    /** What the whole account was billed for those days, of which {@link #read} gives a part. */
    AccountBill wholeAccount(DateRange days);

    /** Whether each read costs money, so that reads must be few and short. */
    boolean billedPerRequest();

    /** Names what is counted. It is stored, and when it changes the bill is read afresh, so it is never reworded. */
    String key();

    /** What is counted, in words for a chargeback. */
    default String basis() {
        return key();
    }
}
