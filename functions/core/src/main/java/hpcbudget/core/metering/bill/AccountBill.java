package hpcbudget.core.metering.bill;

import hpcbudget.core.common.Money;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that an AWS account was billed.
 *
 * @param credits credits and refunds, which are negative
 * @param estimated whether AWS may still change it
 * @param invoiced nothing if the source does not know how its figures were invoiced
 */
public record AccountBill(
        Money total,
        Money credits,
        Money tax,
        boolean estimated,
        @Nullable Invoiced invoiced) {
    /** For a site that has no bill. */
    public static final AccountBill NONE = new AccountBill(Money.ZERO, Money.ZERO, Money.ZERO, false);

    /**
     * What AWS asked to be paid.
     *
     * @param total with advance payments on the day that they were made, and not amortized
     * @param support the fees for a support plan, where they are no part of the groups' bill
     */
    public record Invoiced(List<String> accounts, Money total, Money support) {}

    public AccountBill(Money total, Money credits, Money tax, boolean estimated) {
        this(total, credits, tax, estimated, null);
    }
}
