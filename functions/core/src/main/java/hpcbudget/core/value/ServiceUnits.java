package hpcbudget.core.value;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;

/** Service units, held exactly in millionths. With no rates configured, one is a core-hour. */
public record ServiceUnits(long micros) implements Comparable<ServiceUnits> {
    public static final ServiceUnits ZERO = new ServiceUnits(0);
    private static final int SCALE = 6;
    private static final long ONE = 1_000_000;

    /** Rounds to the nearest millionth. */
    public static ServiceUnits of(BigDecimal amount) {
        return new ServiceUnits(
                amount.setScale(SCALE, RoundingMode.HALF_EVEN).unscaledValue().longValueExact());
    }

    public static ServiceUnits of(long whole) {
        return new ServiceUnits(Math.multiplyExact(whole, ONE));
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

    /** This amount times a fraction, rounded down. */
    public ServiceUnits scaled(long numerator, long denominator) {
        return new ServiceUnits(Exact.scale(micros, numerator, denominator));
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
        return String.format(Locale.ROOT, micros % ONE == 0 ? "%,.0f" : "%,.2f", amount());
    }
}
