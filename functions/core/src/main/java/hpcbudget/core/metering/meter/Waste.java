package hpcbudget.core.metering.meter;

import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.Money;
import java.util.function.BinaryOperator;

/**
 * A cost by what it bought, and how much of it some changes would have saved.
 *
 * @param used the share of machines that jobs were given
 * @param unused the rest of those machines while the jobs ran
 * @param boot the time before a machine's first job
 * @param idle the time after a job, up to the idle time
 * @param empty any other time with no job
 */
public record Waste(Money used, Money unused, Money boot, Money idle, Money empty, Savings savings) {
    public static final Waste NONE =
            new Waste(Money.ZERO, Money.ZERO, Money.ZERO, Money.ZERO, Money.ZERO, Savings.NONE);

    /**
     * What the same jobs would have cost less.
     *
     * @param halfSize on machines of half the size and price, where every job fits one
     * @param halfIdleTime with half the idle time, after paying for the extra boots
     * @param dayLimit if jobs that keep a half-empty machine for more than a day started again beside others
     */
    public record Savings(Money halfSize, Money quarterSize, Money halfIdleTime, Money dayLimit) {
        public static final Savings NONE = new Savings(Money.ZERO, Money.ZERO, Money.ZERO, Money.ZERO);
    }

    public Money wasted() {
        return unused.plus(boot).plus(idle).plus(empty);
    }

    public Money total() {
        return used.plus(wasted());
    }

    public Waste plus(Waste other) {
        return combine(other, Money::plus);
    }

    Waste withoutDayLimitSavings() {
        return new Waste(
                used,
                unused,
                boot,
                idle,
                empty,
                new Savings(savings.halfSize, savings.quarterSize, savings.halfIdleTime, Money.ZERO));
    }

    Waste minus(Waste other) {
        return combine(other, Money::minus);
    }

    /** Each part times a fraction, to the nearest millionth. */
    Waste scaled(long numerator, long denominator) {
        return combine(
                this,
                (part, same) -> part.isZero()
                        ? Money.ZERO
                        : new Money((ExactMath.scale(part.micros(), 2 * numerator, denominator) + 1) / 2));
    }

    private Waste combine(Waste other, BinaryOperator<Money> by) {
        return new Waste(
                by.apply(used, other.used),
                by.apply(unused, other.unused),
                by.apply(boot, other.boot),
                by.apply(idle, other.idle),
                by.apply(empty, other.empty),
                new Savings(
                        by.apply(savings.halfSize, other.savings.halfSize),
                        by.apply(savings.quarterSize, other.savings.quarterSize),
                        by.apply(savings.halfIdleTime, other.savings.halfIdleTime),
                        by.apply(savings.dayLimit, other.savings.dayLimit)));
    }
}
