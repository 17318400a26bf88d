package hpcbudget.core.metering.bill;

import hpcbudget.core.common.Money;
import java.util.Optional;
import java.util.stream.Stream;

/** Dollars, and how sure they are. */
public record Cost(Money usd, Basis basis) {
    public static final Cost NONE = new Cost(Money.ZERO, Basis.SETTLED);

    /** From the surest to the least sure. */
    public enum Basis {
        /** A settled bill, divided by the meter. */
        SETTLED("settled"),
        /** A settled bill, divided by service units because the meter has a gap, or there is none. */
        SETTLED_BY_UNITS("settled, split by service units"),
        /** Machines' time at their prices. The bill has yet to settle it. */
        METERED("metered"),
        /** Service units at an average price. */
        ESTIMATED("estimated"),
        /** Some of the use has no meter, no bill and no price to go by, and is missing from the dollars. */
        UNKNOWN("not yet known");

        private final String words;

        Basis(String words) {
            this.words = words;
        }

        public boolean settled() {
            return this == SETTLED || this == SETTLED_BY_UNITS;
        }

        public String words() {
            return words;
        }
    }

    public static Cost sum(Stream<Cost> costs) {
        return costs.reduce(NONE, Cost::plus);
    }

    /** A sum is as sure as its least sure part. */
    public Cost plus(Cost other) {
        return new Cost(usd.plus(other.usd), basis.compareTo(other.basis) >= 0 ? basis : other.basis);
    }

    @Override
    public String toString() {
        return basis == Basis.UNKNOWN
                ? (usd.isZero() ? basis.words : usd + " and more that is " + basis.words)
                : usd + " (" + basis.words + ")";
    }

    /** Nothing, if none of it is known. */
    public Optional<Money> known() {
        return basis == Basis.UNKNOWN && usd.isZero() ? Optional.empty() : Optional.of(usd);
    }
}
