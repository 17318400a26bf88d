package hpcbudget.core.ledger.fund;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import org.jspecify.annotations.Nullable;

/**
 * Where one fund stands on a day.
 *
 * @param amount with what was granted, entered or carried in, less what was carried out
 * @param spent after refunds and moves
 * @param available the part of the balance that jobs may use on the day
 * @param lapsing the part of the balance that would not be carried past its end
 * @param account the Slurm account whose jobs alone it pays for
 */
public record FundBalance(
        String name,
        String code,
        DateRange days,
        Money amount,
        Money spent,
        Money lapsed,
        Money available,
        Money lapsing,
        boolean open,
        @Nullable AccountName account) {
    public Money balance() {
        return amount.minus(spent).minus(lapsed);
    }
}
