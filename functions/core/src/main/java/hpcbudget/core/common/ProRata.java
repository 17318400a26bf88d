package hpcbudget.core.common;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/** Divides money so that nothing is lost or made. */
public final class ProRata {
    private static final long CENT = 10_000;

    private ProRata() {}

    /**
     * Shares in proportion to positive weights, in whole cents, by largest remainder. A fraction of a cent in the
     * amount goes to the largest share. Ties go by the order of the keys.
     */
    public static <K> Map<K, Money> of(Money amount, SortedMap<K, Long> weights) {
        long sign = Long.signum(amount.micros());
        long cents = Math.abs(amount.micros()) / CENT;
        BigInteger total = weights.values().stream().map(BigInteger::valueOf).reduce(BigInteger.ZERO, BigInteger::add);
        Map<K, Money> shares = new LinkedHashMap<>();
        List<Map.Entry<K, BigInteger>> remainders = new ArrayList<>();
        long left = cents;
        for (Map.Entry<K, Long> weight : weights.entrySet()) {
            BigInteger[] division = BigInteger.valueOf(cents)
                    .multiply(BigInteger.valueOf(weight.getValue()))
                    .divideAndRemainder(total);
            shares.put(weight.getKey(), new Money(sign * CENT * division[0].longValueExact()));
            remainders.add(Map.entry(weight.getKey(), division[1]));
            left -= division[0].longValueExact();
        }
        remainders.stream()
                .sorted(Map.Entry.<K, BigInteger>comparingByValue().reversed())
                .limit(left)
                .forEach(each -> shares.merge(each.getKey(), new Money(sign * CENT), Money::plus));
        shares.merge(
                Collections.max(weights.entrySet(), Map.Entry.comparingByValue())
                        .getKey(),
                new Money(amount.micros() % CENT),
                Money::plus);
        return shares;
    }
}
