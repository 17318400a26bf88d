package hpcbudget.core.group;

import hpcbudget.core.common.Money;

/** Dollars for a week or for a year. */
public record Budget(Money amount, Per per) {
    static final int DAYS_IN_YEAR = 365;

    public enum Per {
        WEEK,
        YEAR
    }

    public static final Budget NONE = weekly(Money.ZERO);

    public Budget {
        if (Money.ZERO.exceeds(amount)) {
            throw new IllegalArgumentException("a budget cannot be negative; write 0 to stop a group");
        }
    }

    public static Budget weekly(Money amount) {
        return new Budget(amount, Per.WEEK);
    }

    public Money perWeek() {
        return per == Per.WEEK ? amount : amount.scaled(7, DAYS_IN_YEAR);
    }
}
