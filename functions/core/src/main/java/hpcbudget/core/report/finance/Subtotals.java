package hpcbudget.core.report.finance;

import static java.util.stream.Collectors.toMap;

import hpcbudget.core.common.Money;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What a month charges after refunds, moves and adjustments.
 *
 * @param codes by a fund's code or a cost centre, which is empty for groups that have neither
 * @param users whether their cost was funded or not; cost that no job record gives to a user is left out
 */
public record Subtotals(SortedMap<String, Money> codes, SortedMap<String, Money> users, Money unfunded) {
    public static Subtotals of(Chargeback month) {
        return new Subtotals(
                sums(month, line -> line.ofGroup() && !line.unfunded(), Chargeback.Line::costCentre),
                sums(month, line -> !line.user().isEmpty(), Chargeback.Line::user),
                month.sum(Chargeback.Line::unfunded));
    }

    /** To all codes together. */
    public Money charged() {
        return Money.sum(codes.values().stream());
    }

    private static SortedMap<String, Money> sums(
            Chargeback month, Predicate<Chargeback.Line> which, Function<Chargeback.Line, String> key) {
        return month.lines().stream()
                .filter(which)
                .collect(toMap(key, Chargeback.Line::amount, Money::plus, TreeMap::new));
    }
}
