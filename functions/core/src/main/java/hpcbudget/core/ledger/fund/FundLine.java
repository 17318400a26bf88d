package hpcbudget.core.ledger.fund;

import hpcbudget.core.common.Money;
import hpcbudget.core.ledger.LedgerEntry;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * One line of a statement in dollars.
 *
 * @param fund its name, or {@link FundRow#UNFUNDED}
 * @param user whose cost it is; empty where no job record says
 * @param amount what it adds to the fund's balance, so cost is negative
 * @param entry the entry that it comes from, if any
 */
public record FundLine(
        LocalDate day,
        Kind kind,
        String fund,
        String code,
        String user,
        Money amount,
        @Nullable LedgerEntry entry,
        String note) {
    public enum Kind {
        /** The balance before a statement's first day. */
        OPENING,
        GRANT,
        ADJUSTMENT,
        CARRY,
        LAPSE,
        SPEND,
        REFUND,
        MOVE;

        /** Whether it changes what the fund has paid, and not what it was given. */
        public boolean isCost() {
            return this == SPEND || this == REFUND || this == MOVE;
        }
    }

    public boolean unfunded() {
        return fund.equals(FundRow.UNFUNDED);
    }
}
