package hpcbudget.core.ledger.fund;

import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import java.util.List;
import java.util.Map;

/**
 * Where one group's {@link FundLedger} stood at the end of a day, so that a cycle need not go through the earlier days. It is derived, so it can always be made again.
 *
 * @param basis a checksum of all that bears on those days
 * @param funds those that had begun, in the order in which they pay
 * @param members what each had cost
 * @param caps what had counted against each cap that had begun, in the sequence in which they were set
 */
public record FundCheckpoint(
        GroupName group,
        long basis,
        List<Totals> funds,
        Money unfunded,
        Money carried,
        Map<String, Money> members,
        List<Money> caps) {
    /** Users are listed only for a fund that pays a limited part for each. */
    public record Totals(Money amount, Money spent, Money lapsed, Map<String, Money> spentByUser) {}

    /** Every group's, for one day. */
    public record Batch(List<FundCheckpoint> groups) {}
}
