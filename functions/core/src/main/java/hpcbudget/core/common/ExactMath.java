package hpcbudget.core.common;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** Integer arithmetic whose intermediate products may not fit a {@code long}. */
public final class ExactMath {
    private ExactMath() {}

    /** {@code floor(value * numerator / denominator)}, for a positive denominator. */
    public static long scale(long value, long numerator, long denominator) {
        long product = value * numerator;
        if (Math.multiplyHigh(value, numerator) == product >> 63) {
            return Math.floorDiv(product, denominator);
        }
        return BigDecimal.valueOf(value)
                .multiply(BigDecimal.valueOf(numerator))
                .divide(BigDecimal.valueOf(denominator), 0, RoundingMode.FLOOR)
                .longValueExact();
    }

    /** The quotient, rounded up. */
    public static long ceilDiv(long dividend, long divisor) {
        return -Math.floorDiv(-dividend, divisor);
    }

    /** The same, for a dividend that is not negative and a positive divisor. */
    public static BigInteger ceilDiv(BigInteger dividend, BigInteger divisor) {
        return dividend.add(divisor).subtract(BigInteger.ONE).divide(divisor);
    }
}
