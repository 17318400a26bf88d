package hpcbudget.core.ledger.fund;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.Money;
import org.jspecify.annotations.Nullable;

/**
 * What one member's jobs under one account may still cost.
 *
 * @param account a fund's own, or nothing for the group's
 * @param unspent with what pacing still holds back
 * @param capped whether it is an owner's cap that leaves so little, and not a fund's terms
 */
public record Allowance(@Nullable AccountName account, Money available, Money unspent, boolean capped) {}
