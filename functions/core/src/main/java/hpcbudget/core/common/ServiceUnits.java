package hpcbudget.core.common;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;

/** Service units, held exactly in millionths. With no rates configured, one is a core-hour. */
public record ServiceUnits(long micros) implements Comparable<ServiceUnits> {
    public static final ServiceUnits ZERO = new ServiceUnits(0);
    public static final ServiceUnits ONE = of(1);

    /** What one core uses in a week at the standard rate. The price of a core is for this many. */
    public static final ServiceUnits CORE_WEEK = of(7 * 24);

    private static final int SCALE = 6;
    private static final long MILLION = 1_000_000;

    /** Rounds to the nearest millionth. */
    public static ServiceUnits of(BigDecimal amount) {
        return new ServiceUnits(
                amount.setScale(SCALE, RoundingMode.HALF_EVEN).unscaledValue().longValueExact());
    }

    public static ServiceUnits of(long whole) {
        return new ServiceUnits(Math.multiplyExact(whole, MILLION));
    }

    public BigDecimal amount() {
        return BigDecimal.valueOf(micros, SCALE).stripTrailingZeros();
    }

    public ServiceUnits plus(ServiceUnits other) {
        return new ServiceUnits(Math.addExact(micros, other.micros));
    }

    public ServiceUnits minus(ServiceUnits other) {
        return new ServiceUnits(Math.subtractExact(micros, other.micros));
    }

    public ServiceUnits times(long factor) {
        return new ServiceUnits(Math.multiplyExact(micros, factor));
    }

    /** Rounds to the nearest millionth. */
    public ServiceUnits times(BigDecimal factor) {
        return factor.compareTo(BigDecimal.ONE) == 0 ? this : of(amount().multiply(factor));
    }

    /** This amount times a fraction, rounded down. */
    public ServiceUnits scaled(long numerator, long denominator) {
        return new ServiceUnits(ExactMath.scale(micros, numerator, denominator));
    }

    public boolean exceeds(ServiceUnits other) {
        return micros > other.micros;
    }

    @Override
    public int compareTo(ServiceUnits other) {
        return Long.compare(micros, other.micros);
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, micros % MILLION == 0 ? "%,.0f" : "%,.2f", amount());
    }
}
