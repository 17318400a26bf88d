package hpcbudget.core.common;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.stream.Stream;

/** US dollars, held exactly in millionths: fine enough for the price of one core for one hour. */
public record Money(long micros) implements Comparable<Money> {
    public static final Money ZERO = new Money(0);
    private static final int SCALE = 6;

    /** Rounds to the nearest millionth. */
    public static Money of(BigDecimal dollars) {
        return new Money(
                dollars.setScale(SCALE, RoundingMode.HALF_EVEN).unscaledValue().longValueExact());
    }

    public static Money of(String dollars) {
        return of(new BigDecimal(dollars));
    }

    public static Money sum(Stream<Money> amounts) {
        return amounts.reduce(ZERO, Money::plus);
    }

    public BigDecimal dollars() {
        return BigDecimal.valueOf(micros, SCALE);
    }

    public BigDecimal toTheCent() {
        return dollars().setScale(2, RoundingMode.HALF_UP);
    }

    /** To whole cents. */
    public Money rounded() {
        return of(toTheCent());
    }

    public Money plus(Money other) {
        return new Money(Math.addExact(micros, other.micros));
    }

    public Money minus(Money other) {
        return new Money(Math.subtractExact(micros, other.micros));
    }

    public Money times(long factor) {
        return new Money(Math.multiplyExact(micros, factor));
    }

    /** What some units cost, if this is the price of one; rounded down. */
    public Money times(ServiceUnits units) {
        return scaled(units, ServiceUnits.ONE);
    }

    /** This amount times a fraction, rounded down. */
    public Money scaled(long numerator, long denominator) {
        return new Money(ExactMath.scale(micros, numerator, denominator));
    }

    /** This amount times a fraction, rounded up. */
    public Money scaledRoundingUp(long numerator, long denominator) {
        return ZERO.minus(scaled(-numerator, denominator));
    }

    /** What some units cost, if this is the price of {@code per}; rounded down. */
    public Money scaled(ServiceUnits units, ServiceUnits per) {
        return scaled(units.micros(), per.micros());
    }

    public boolean exceeds(Money other) {
        return micros > other.micros;
    }

    public boolean isZero() {
        return micros == 0;
    }

    /** As {@link #toString}, but with every digit that is there: a price is not rounded to the cent. */
    public String inFull() {
        BigDecimal exact = dollars().stripTrailingZeros();
        return exact.scale() <= 2 ? toString() : "$" + exact.toPlainString();
    }

    @Override
    public int compareTo(Money other) {
        return Long.compare(micros, other.micros);
    }

    @Override
    public String toString() {
        BigDecimal cents = toTheCent();
        return String.format(Locale.ROOT, "%s$%,.2f", cents.signum() < 0 ? "-" : "", cents.abs());
    }

    public Money atMost(Money most) {
        return exceeds(most) ? most : this;
    }

    public Money atLeast(Money least) {
        return least.exceeds(this) ? least : this;
    }
}
