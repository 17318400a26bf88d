package hpcbudget.core.ledger;

import hpcbudget.core.common.GroupName;

/** Names something that holds money or service units, and that entries can be made to. */
public record BalanceId(GroupName group, BalanceUnit unit) {
    public static BalanceId dollars(GroupName group) {
        return new BalanceId(group, BalanceUnit.USD);
    }

    public static BalanceId units(GroupName group) {
        return new BalanceId(group, BalanceUnit.UNITS);
    }
}
