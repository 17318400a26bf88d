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
        /** Service units at the price of a cluster that has no bill. */
        OWN_PRICE("settled, with on-premises prices"),
        /** A settled bill, divided by service units because the use is unmetered. */
        SETTLED_BY_UNITS("settled by units"),
        /** Machines' time at their prices. The bill has yet to settle it. */
        METERED("metered"),
        /** Service units at an average price. */
        ESTIMATED("estimated"),
        /** Some of the use has no meter, no bill and no price to go by, and is missing from the dollars. */
        UNKNOWN("unknown");

        private final String label;

        Basis(String label) {
            this.label = label;
        }

        public boolean settled() {
            return this == SETTLED || this == OWN_PRICE || this == SETTLED_BY_UNITS;
        }

        /** Programs read these in JSON and CSV, so they never change. */
        public String label() {
            return label;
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
        return switch (basis) {
            case UNKNOWN -> usd.isZero() ? "not yet known" : usd + " and more that is not yet known";
            case SETTLED_BY_UNITS -> usd + " (settled, split by service units)";
            default -> usd + " (" + basis.label + ")";
        };
    }

    /** Nothing, if none of it is known. */
    public Optional<Money> known() {
        return basis == Basis.UNKNOWN && usd.isZero() ? Optional.empty() : Optional.of(usd);
    }
}
