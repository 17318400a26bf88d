package hpcbudget.core.metering.bill;

import hpcbudget.core.common.Money;

/**
 * Everything that an AWS account was billed.
 *
 * @param credits credits and refunds, which are negative
 * @param estimated whether AWS may still change it
 */
public record AccountBill(Money total, Money credits, Money tax, boolean estimated) {
    /** For a site that has no bill. */
    public static final AccountBill NONE = new AccountBill(Money.ZERO, Money.ZERO, Money.ZERO, false);
}
