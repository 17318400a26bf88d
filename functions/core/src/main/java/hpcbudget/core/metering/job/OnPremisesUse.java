package hpcbudget.core.metering.job;

import hpcbudget.core.common.Money;
import hpcbudget.core.common.ProRata;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * One account's day, on which some of its jobs ran on clusters that have no bill.
 *
 * @param priced what those jobs cost at their clusters' own prices, in millionths of a dollar
 * @param billedUnits its use of the clusters that have a bill
 */
public record OnPremisesUse(SortedMap<JobOwner, Long> priced, SortedMap<JobOwner, Long> billedUnits) {
    public Money cost() {
        return Money.sum(priced.values().stream().map(Money::new));
    }

    /**
     * Each owner's part of the day's whole cost. What is left after the jobs on the premises is the bill.
     *
     * @param metered how a meter weighs the owners; if it is empty, their units do
     */
    public SortedMap<JobOwner, Long> weights(Money whole, SortedMap<JobOwner, Long> metered) {
        SortedMap<JobOwner, Long> ofBill = new TreeMap<>(metered.isEmpty() ? billedUnits : metered);
        ofBill.keySet().retainAll(billedUnits.keySet());
        SortedMap<JobOwner, Long> all = new TreeMap<>(priced);
        Money bill = whole.minus(cost()).atLeast(Money.ZERO);
        (ofBill.isEmpty() ? Map.of(JobOwner.NOBODY, bill) : ProRata.of(bill, ofBill))
                .forEach((owner, share) -> all.merge(owner, share.micros(), Long::sum));
        all.values().removeIf(weight -> weight == 0);
        return all;
    }
}
