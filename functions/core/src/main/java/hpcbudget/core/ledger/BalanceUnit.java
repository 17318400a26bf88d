package hpcbudget.core.ledger;

import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;

/** What a balance is kept in. Amounts of both are held in millionths. */
public enum BalanceUnit {
    USD,
    UNITS;

    public String show(long micros) {
        return this == USD ? new Money(micros).toString() : new ServiceUnits(micros) + " units";
    }
}
