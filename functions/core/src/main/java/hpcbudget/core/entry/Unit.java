package hpcbudget.core.entry;

import hpcbudget.core.value.Money;
import hpcbudget.core.value.ServiceUnits;

/** What a balance is kept in. Amounts of both are held in millionths. */
public enum Unit {
    USD,
    UNITS;

    public String show(long micros) {
        return this == USD ? new Money(micros).toString() : new ServiceUnits(micros) + " units";
    }
}
