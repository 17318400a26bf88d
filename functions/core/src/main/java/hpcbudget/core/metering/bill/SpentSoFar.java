package hpcbudget.core.metering.bill;

import hpcbudget.core.common.Money;

/**
 * A group's spend over some days, by how sure it is.
 *
 * @param billed what the bill of days that have not settled has beyond the meter
 */
public record SpentSoFar(Money settled, Money metered, Money billed) {
    public static final SpentSoFar NONE = new SpentSoFar(Money.ZERO, Money.ZERO, Money.ZERO);

    public SpentSoFar plus(SpentSoFar other) {
        return new SpentSoFar(settled.plus(other.settled), metered.plus(other.metered), billed.plus(other.billed));
    }

    @Override
    public String toString() {
        return settled + " settled and " + metered + " metered"
                + (billed.toTheCent().signum() == 0 ? "" : ", with " + billed + " more billed but not settled");
    }
}
